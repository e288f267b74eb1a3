import type { Criterion } from "../core/criteria.js";

/** Something that an agent can do for a need. */
export interface NeedAction {
  /** Unique within its need. */
  readonly id: string;
  /** What to do, as the model reads it. */
  readonly title: string;
  /** The satisfaction it earns, up to 3. Under 1 is the low band, under 2 the mid, the rest high. */
  readonly impact: number;
  /** Its odds against the others of its band. 0 means never. Default 1. */
  readonly weight: number;
  /** Whether it reaches outside the workspace. Default `false`. */
  readonly external: boolean;
  /** What proves it. Default: a created file, a modified file, or the host's mark. */
  readonly accepts: readonly Criterion[];
}

/** How one need moves another. */
export interface CrossEffect {
  /** The need that is moved. */
  readonly id: string;
  /** What it gains when the source is served. */
  readonly onAction: number;
  /** What it gains, usually less than nothing, while the source is deprived. */
  readonly onDeprivation: number;
}

/** One need, as configured. */
export interface Need {
  /** Its name. */
  readonly id: string;
  /** How much a crisis of this need outweighs those of others, from 0 to 100. */
  readonly importance: number;
  /** The hours, by day, in which it loses one point of satisfaction. */
  readonly decayHours: number;
  /** What holds when it is met, as the briefing words it. */
  readonly concern: string;
  /** What can be done for it. */
  readonly actions: readonly NeedAction[];
  /** How it moves other needs. */
  readonly effects: readonly CrossEffect[];
}
