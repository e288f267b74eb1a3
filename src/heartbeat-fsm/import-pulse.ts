import * as z from "zod";
import { defined } from "../core/defined.js";
import { idSchema } from "../core/schemas.js";
import { type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import type { BeatRecord } from "./beat.js";
import { type Goal, newGoal } from "./goal.js";
import { lastServedAt, withServing } from "./health.js";
import { LIMITS } from "./limits.js";
import { line } from "./line.js";
import { OUTPUT_TYPES, type OutputType } from "./output.js";
import type { HeartbeatState } from "./state.js";

/** History that another program kept. */
export interface PulseImport {
  /** Tells this source from others, so that it is imported once. */
  readonly fingerprint: string;
  /** Past beats, which count as proved. */
  readonly beats: readonly {
    /** When it ran. */
    readonly at: number;
    /** The id of the goal it served. */
    readonly goal?: string;
    /** What it made. */
    readonly summary: string;
    /** The output's type. */
    readonly type?: OutputType;
  }[];
  /** Each goal's counter, which may cover more beats than are listed. */
  readonly counters: readonly {
    /** The goal's id. */
    readonly goal: string;
    /** When it was last served. */
    readonly lastServedAt: number;
    /** Its beats in the last 7 days. */
    readonly served: number;
  }[];
  /** The baton that was waiting. */
  readonly baton?: {
    /** The goal's id. Left out, the last beat's goal. */
    readonly goal?: string;
    /** What to do next. */
    readonly text: string;
    /** How many beats it has waited. */
    readonly waitedBeats: number;
  };
}

const count = z.int().min(0);
const pulseSchema: z.ZodType<PulseImport> = z.object({
  fingerprint: idSchema,
  beats: z.array(
    z.object({
      at: z.number(),
      goal: idSchema.optional(),
      summary: z.string(),
      type: z.enum(OUTPUT_TYPES).optional(),
    }),
  ),
  counters: z.array(z.object({ goal: idSchema, lastServedAt: z.number(), served: count })),
  baton: z.object({ goal: idSchema.optional(), text: z.string(), waitedBeats: count }).optional(),
});

/** Adds to what the state knows. History of a goal that does not exist yet waits for it. */
export function importPulse(
  state: HeartbeatState,
  input: PulseImport,
  now: number,
): Transition<HeartbeatState> {
  if (input.fingerprint === state.importedPulse) return unchanged(state, undefined);
  const pulse = parseInput(pulseSchema, input, "syncGoals");
  const beats = pulse.beats.toSorted((a, b) => a.at - b.at);
  const records = beats
    .map(({ at, goal, summary, type }, index) =>
      defined<BeatRecord>({
        id: `imported-${at}-${index}`,
        at,
        goal,
        outcome: "proved",
        summary: line(summary),
        type,
      }),
    )
    .filter(({ at, goal }) => !state.history.some((past) => past.at === at && past.goal === goal))
    .slice(-LIMITS.history);

  const owner = pulse.baton?.goal ?? beats.at(-1)?.goal ?? state.goals[0]?.id;
  const known = [...state.goals, ...state.absentGoals];
  const strangers = [...new Set([...[...beats, ...pulse.counters].map(({ goal }) => goal), owner])]
    .filter((id) => id !== undefined)
    .filter((id) => !known.some((goal) => goal.id === id))
    .map((id) => newGoal(id, "file", now));
  const credited = (goal: Goal) => withImportedServings(goal, pulse, now);
  const types = records.flatMap(({ type }) => type ?? []);
  return {
    state: {
      ...state,
      importedPulse: pulse.fingerprint,
      goals: state.goals.map(credited),
      absentGoals: [...state.absentGoals, ...strangers].slice(-LIMITS.absentGoals).map(credited),
      history: [...records, ...state.history].slice(-LIMITS.history),
      outputTypes: [...types, ...state.outputTypes].slice(-LIMITS.history),
      batons: withImportedBaton(state, pulse.baton && { ...pulse.baton, goal: owner }),
    },
    events: [defined({ type: "pulse.imported", beats: records.length, baton: pulse.baton?.text })],
    result: undefined,
  };
}

/** Only what is newer than the goal's own history counts, so a second import adds nothing twice. */
function withImportedServings(goal: Goal, pulse: PulseImport, now: number): Goal {
  const known = lastServedAt(goal);
  const counter = pulse.counters.find((entry) => entry.goal === goal.id);
  const times = pulse.beats.filter((beat) => beat.goal === goal.id).map(({ at }) => at);
  if (counter && !times.some((at) => at >= counter.lastServedAt)) times.push(counter.lastServedAt);
  const fresh = times
    .filter((at) => at > (known ?? -Infinity))
    .map((at) => Math.min(at, now))
    .sort((a, b) => a - b);
  const listed = fresh.reduce((next, at) => withServing(next, at), goal);

  // Beats that were counted and not listed are at least as old as the oldest that is.
  const oldest = listed.servings[0]?.[0];
  const unlisted = (counter?.served ?? 0) - listed.servings.reduce((sum, [, n]) => sum + n, 0);
  if (known !== undefined || oldest === undefined || unlisted <= 0) return listed;
  return withServing(listed, oldest, unlisted);
}

function withImportedBaton(
  { batons }: HeartbeatState,
  imported: PulseImport["baton"],
): HeartbeatState["batons"] {
  const text = line(imported?.text ?? "");
  if (!imported || text === "") return batons;
  const present = batons.find(({ goal }) => goal === imported.goal);
  if (!present) return [defined({ ...imported, text }), ...batons];
  if (present.text.includes(text)) return batons;
  const joined = { ...present, text: line(`${present.text}; ${text}`, LIMITS.longChars) };
  return batons.map((baton) => (baton === present ? joined : baton));
}
