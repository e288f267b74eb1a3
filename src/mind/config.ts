import * as z from "zod";
import { continuityConfigSchema, type ContinuityConfig } from "../continuity/config.js";
import { acceptsSchema, type Accepts, type Criterion } from "../core/criteria.js";
import { idSchema, text, timeZoneSchema } from "../core/schemas.js";
import { DAY_MS, SECOND_MS } from "../core/time.js";
import { parseConfig, type Options } from "../core/validate.js";
import { gateConfigSchema, type GateConfig } from "../execution-gate/config.js";
import { guardConfigSchema, type GuardConfig } from "../guard/config.js";
import { heartbeatConfigSchema, type HeartbeatConfig } from "../heartbeat-fsm/config.js";
import { needsConfigSchema, type NeedsConfig, type NeedsOptions } from "../needs-engine/config.js";
import { reflectorConfigSchema, type ReflectorConfig } from "../reflector/config.js";
import { subagentConfigSchema, type SubagentConfig } from "../subagent-protocol/config.js";
import { limitsConfigSchema, type LimitsConfig } from "./limits.js";
import { textsSchema, type BriefingTexts } from "./texts.js";

const MODULES = [
  "needs-engine",
  "execution-gate",
  "heartbeat-fsm",
  "guard",
  "reflector",
  "subagent-protocol",
  "continuity",
] as const;

/** A module that a mind can use. The set can grow. */
export type ModuleName =
  | "needs-engine"
  | "execution-gate"
  | "heartbeat-fsm"
  | "guard"
  | "reflector"
  | "subagent-protocol"
  | "continuity";

/** How patient the runtime is with its storage. */
export interface StorageConfig {
  /** How long one call may take. Default 10 seconds. */
  readonly timeoutMs: number;
  /** For how long a call that fails is tried again. Default 3 seconds. */
  readonly retryForMs: number;
}

/** A mind's settings, all optional, and all JSON: `conatus.config.json` has this shape. */
export interface MindConfig {
  /** For editors. Ignored. */
  readonly $schema?: string;
  /** The modules in use. Default all. */
  readonly modules?: readonly ModuleName[];
  /** The IANA zone of every time of day. Default `"UTC"`. */
  readonly timeZone?: string;
  /** Stamped on each ledger entry and lesson file. Default `"conatus"`. */
  readonly tag?: string;
  /** When the agent may be woken. */
  readonly limits?: Options<LimitsConfig>;
  /** The needs engine. */
  readonly needs?: Omit<NeedsOptions, "timeZone">;
  /** The execution gate. */
  readonly gate?: Options<GateConfig>;
  /** The goal heartbeat. */
  readonly goals?: Options<Omit<HeartbeatConfig, "timeZone">> & {
    /** What proves goal work. Default: a created or a modified file; with no workspace, the host's word. */
    readonly accepts?: Accepts;
  };
  /** The guard. */
  readonly guard?: Options<GuardConfig>;
  /** The reflector. */
  readonly lessons?: Options<ReflectorConfig> & {
    /** Where `openMind` writes lessons, from the workspace. Default `".agents/skills"`. */
    readonly skillsDir?: string;
  };
  /** The sub-agent protocol. */
  readonly subagents?: Options<SubagentConfig>;
  /** Continuity across restarts. */
  readonly continuity?: Options<ContinuityConfig>;
  /** Time limits on storage. */
  readonly storage?: Options<StorageConfig>;
  /** The fixed sentences of a briefing. */
  readonly texts?: Options<BriefingTexts>;
}

/** The config with its defaults. Each slice of the state has its module's config under its name. */
export interface Settings {
  readonly modules: readonly ModuleName[];
  readonly timeZone: string;
  readonly tag: string;
  readonly limits: LimitsConfig & { readonly timeZone: string };
  readonly needs: NeedsConfig;
  readonly gate: GateConfig;
  readonly goals: HeartbeatConfig & { readonly accepts: readonly Criterion[] };
  readonly lessons: ReflectorConfig & { readonly skillsDir: string };
  readonly guard: GuardConfig;
  readonly subagents: SubagentConfig;
  readonly continuity: ContinuityConfig;
  readonly storage: StorageConfig;
  readonly texts: BriefingTexts;
  /** The criteria of needs and goals that name a file, which a beat must look at before it chooses. */
  readonly namedFiles: readonly Criterion[];
}

const zoneless = { timeZone: true } as const;

export const mindConfigSchema = z.strictObject({
  $schema: z.string().optional(),
  modules: z
    .array(z.enum(MODULES))
    .default([...MODULES])
    .refine(
      (modules) =>
        modules.includes("execution-gate") ||
        !modules.some((name) => name === "needs-engine" || name === "heartbeat-fsm"),
      'needs and goals are credited only through the gate: add "execution-gate"',
    ),
  timeZone: timeZoneSchema,
  tag: idSchema.default("conatus"),
  limits: limitsConfigSchema.prefault({}),
  needs: needsConfigSchema.omit(zoneless).prefault({}),
  gate: gateConfigSchema.prefault({}),
  goals: heartbeatConfigSchema
    .omit(zoneless)
    .extend({
      accepts: acceptsSchema
        .refine(
          (accepts) => accepts.some(({ kind }) => kind !== "self_report"),
          "the agent's word never proves goal work: add another kind",
        )
        .prefault([{ kind: "file_created" }, { kind: "file_modified" }]),
    })
    .prefault({}),
  lessons: reflectorConfigSchema
    .extend({ skillsDir: text(4096).default(".agents/skills") })
    .prefault({}),
  guard: guardConfigSchema.prefault({}),
  subagents: subagentConfigSchema.prefault({}),
  continuity: continuityConfigSchema.prefault({}),
  storage: z
    .strictObject({
      timeoutMs: z
        .number()
        .positive()
        .max(DAY_MS)
        .default(10 * SECOND_MS),
      retryForMs: z
        .number()
        .min(0)
        .default(3 * SECOND_MS),
    })
    .prefault({}),
  texts: textsSchema.prefault({}),
});

/** Needs offer only the proof that this host can see; an action left with none is never chosen. */
function observableNeeds(
  needs: NeedsConfig,
  canObserve: (criterion: Criterion) => boolean,
): NeedsConfig {
  const catalog = needs.catalog.map((need) => ({
    ...need,
    actions: need.actions
      .map((action) => ({ ...action, accepts: action.accepts.filter(canObserve) }))
      .filter(({ accepts }) => accepts.length > 0),
  }));
  return { ...needs, catalog };
}

export function resolveSettings(
  config: unknown,
  canObserve: (criterion: Criterion) => boolean,
): Settings {
  const { $schema, ...parsed } = parseConfig(mindConfigSchema, config);
  const { timeZone } = parsed;
  const needs = observableNeeds({ ...parsed.needs, timeZone }, canObserve);
  const criteria = needs.catalog.flatMap(({ actions }) =>
    actions.flatMap(({ accepts }) => accepts),
  );
  const goalProof = parsed.goals.accepts.filter(canObserve);
  return {
    ...parsed,
    goals: {
      ...parsed.goals,
      timeZone,
      accepts: goalProof.length > 0 ? goalProof : [{ kind: "mark_satisfied" }],
    },
    guard: { ...parsed.guard, enabled: parsed.guard.enabled && parsed.modules.includes("guard") },
    limits: { ...parsed.limits, timeZone },
    needs,
    namedFiles: [...criteria, ...goalProof].filter((criterion) => "path" in criterion),
  };
}
