import type { Criterion } from "../core/criteria.js";
import { parseInput } from "../core/validate.js";
import { resolveSettings, type Settings } from "../mind/config.js";
import { createMindState } from "../mind/state.js";
import { Step } from "../mind/step.js";
import { memoryStorage } from "../storage/memory.js";
import type { Machine } from "./continuity.js";
import { Listeners } from "./listeners.js";
import { optionsSchema, type MindOptions } from "./options.js";
import { PatientStorage } from "./patient-storage.js";
import { checkScanners } from "./scans.js";
import { Store } from "./store.js";
import { terrainOf, type Terrain } from "./terrain.js";

/** Work beside the state, such as reading or writing a file. Its failure is reported, never thrown. */
export interface Effect {
  /** Names it in the report of a failure. */
  readonly name: string;
  /** Runs before each beat and each look at the goals, to bring in what has changed in their files. */
  refreshGoals?(): Promise<void>;
  /** Runs after each commit of this process, before the call that made it returns. */
  afterCommit?(step: Step): Promise<void>;
}

/** What all the scopes of one mind share. */
export interface Runtime {
  readonly id: string;
  readonly options: MindOptions;
  /** Where relative paths start. Empty if there is no workspace. */
  readonly root: string;
  readonly settings: Settings;
  readonly storage: PatientStorage;
  readonly store: Store;
  readonly listeners: Listeners;
  /** `openMind` puts the real machine's here. */
  terrain: Terrain;
  /** `openMind` sets it. */
  machine?: Machine;
  /** `openMind` adds those that keep its files. */
  readonly effects: Effect[];
  runEffects(call: (effect: Effect) => Promise<void> | undefined): Promise<void>;
  /** Whether this host can see that kind of proof. */
  canObserve(criterion: Criterion): boolean;
}

/** `arrange` shapes the state that a mind has until its first commit. */
export function createRuntime(options: MindOptions, arrange?: (step: Step) => void): Runtime {
  parseInput(optionsSchema, options, "createMind");
  const { id = "default", clock = () => Date.now(), workspace, verifiers = {} } = options;

  const canObserve = (criterion: Criterion) => {
    if (criterion.kind === "custom" && !Object.hasOwn(verifiers, criterion.verifier)) return false;
    return workspace !== undefined || !criterion.kind.startsWith("file_");
  };
  const settings = resolveSettings(options.config, canObserve);
  checkScanners(options, settings);
  const storage = new PatientStorage(options.storage ?? memoryStorage(), id, settings.storage);
  const listeners = new Listeners(settings.tag, clock);
  const effects: Effect[] = [];

  const runEffects: Runtime["runEffects"] = async (call) => {
    for (const effect of [...effects]) {
      try {
        await call(effect);
      } catch (fault) {
        listeners.reportFault(effect.name, fault);
      }
    }
  };
  let fresh = createMindState(options.seed ?? id);
  if (arrange) {
    const step = new Step(fresh, clock(), settings, 1);
    arrange(step);
    fresh = step.state;
  }
  const store = new Store(storage, settings, clock, fresh, (committed) => {
    listeners.announce(committed);
    return runEffects((effect) => effect.afterCommit?.(committed.step));
  });
  const root = workspace?.root ?? "";
  return {
    id,
    options,
    root,
    terrain: terrainOf(workspace),
    settings,
    storage,
    store,
    listeners,
    effects,
    runEffects,
    canObserve,
  };
}
