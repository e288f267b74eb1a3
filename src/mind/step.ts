import { ConatusError } from "../core/error.js";
import type { Outcome } from "../core/outcome.js";
import type { Context, MindEvent, Transition } from "../core/transition.js";
import type { ModuleName, Settings } from "./config.js";
import type { MindState } from "./state.js";

type Slice = keyof MindState;

/**
 * One transition of a whole mind, built up from transitions of its slices. A flow is a function of
 * a step and nothing else, so the runtime can run it again when another writer got in first.
 */
export class Step {
  readonly events: MindEvent[] = [];
  private readonly start: MindState;

  constructor(
    public state: MindState,
    readonly now: number,
    readonly settings: Settings,
    /** The storage version that this step gets if it is committed. */
    readonly version: number,
  ) {
    this.start = state;
  }

  /** Whether there is anything to commit. */
  get changed(): boolean {
    return this.state !== this.start || this.events.length > 0;
  }

  uses(module: ModuleName): boolean {
    return this.settings.modules.includes(module);
  }

  /** For calls that make no sense without a module. */
  require(module: ModuleName): void {
    if (this.uses(module)) return;
    throw new ConatusError(
      "module_off",
      `This mind does not use the ${module} module.`,
      `Add "${module}" to config.modules.`,
    );
  }

  context<Name extends Slice>(slice: Name): Context<Settings[Name]> {
    return { now: this.now, config: this.settings[slice] };
  }

  /** Applies a module's transition to its slice, and keeps the events. */
  run<Name extends Slice, Input, Result>(
    slice: Name,
    transition: (
      state: MindState[Name],
      input: Input,
      context: Context<Settings[Name]>,
    ) => Transition<MindState[Name], Result>,
    input: NoInfer<Input>,
  ): Result {
    const { state, events, result } = transition(this.state[slice], input, this.context(slice));
    if (state !== this.state[slice]) this.state = { ...this.state, [slice]: state };
    this.events.push(...events);
    return result;
  }

  /** Runs several transitions as one: if they end in a refusal, none of them happened. */
  atomically<Result extends Outcome>(flow: () => Result): Result {
    const { state } = this;
    const eventCount = this.events.length;
    const result = flow();
    if (!result.ok) {
      this.state = state;
      this.events.length = eventCount;
    }
    return result;
  }
}
