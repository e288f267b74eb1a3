import * as z from "zod";
import { seedState } from "../core/random.js";
import { CEILING, FLOOR } from "./formulas.js";

/** How one need stands. */
export interface NeedState {
  /** The need's id in the catalog. */
  readonly id: string;
  /** From 0.5 to 3, as of the state's `settledAt`. */
  readonly satisfaction: number;
  /** When the need joined the mind. */
  readonly addedAt: number;
  /** When an action for it was last completed. */
  readonly servedAt: number | null;
  /** When its deprivation last pulled on other needs. */
  readonly pulledAt: number | null;
  /** When a burden last weighed on it. */
  readonly burdenedAt: number | null;
  /** How many of its forced actions have expired since it was last served or rested. */
  readonly forcedExpiries: number;
  /** It is proposed for nothing before this time. */
  readonly restsUntil: number | null;
  /** Its recently chosen actions, each once. */
  readonly chosen: readonly { readonly id: string; readonly at: number }[];
}

/** The state of the needs engine: plain JSON. */
export interface NeedsState {
  /** The random generator. */
  readonly random: number;
  /** The time up to which decay has been applied, or `null` before the first transition. */
  readonly settledAt: number | null;
  /** How many cycles have run. */
  readonly cycles: number;
  /** The catalog's needs in its order, then any that it has dropped, kept in case they return. */
  readonly needs: readonly NeedState[];
}

const time = z.number().nullable();

export const needsStateSchema: z.ZodType<NeedsState> = z.object({
  random: z.uint32(),
  settledAt: time,
  cycles: z.int().min(0),
  needs: z.array(
    z.object({
      id: z.string(),
      satisfaction: z.number().min(FLOOR).max(CEILING),
      addedAt: z.number(),
      servedAt: time,
      pulledAt: time,
      burdenedAt: time,
      forcedExpiries: z.int().min(0),
      restsUntil: time,
      chosen: z.array(z.object({ id: z.string(), at: z.number() })),
    }),
  ),
});

/** A new state. Its needs appear, at their initial satisfaction, with the first transition. */
export function createNeedsState({ seed = 0 }: { seed?: number | string } = {}): NeedsState {
  return { random: seedState(seed, "needs"), settledAt: null, cycles: 0, needs: [] };
}

export function newNeedState(id: string, satisfaction: number, now: number): NeedState {
  return {
    id,
    satisfaction,
    addedAt: now,
    servedAt: null,
    pulledAt: null,
    burdenedAt: null,
    forcedExpiries: 0,
    restsUntil: null,
    chosen: [],
  };
}
