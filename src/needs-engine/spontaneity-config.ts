import * as z from "zod";
import { DAY_MS } from "../core/time.js";
import { bandsSchema, fraction, percent, satisfaction } from "./quantities.js";

/** What makes a well-served agent reach for more than it needs. Chances are in percent. */
export interface SpontaneityConfig {
  /** Default `true`. */
  readonly enabled: boolean;
  /** Nothing builds up or fires while a need that can act is under this. Default 1. */
  readonly minSatisfaction: number;
  /** The credit that a need builds up while it is well met, and stakes on a high impact. */
  readonly surplus: {
    /** Each hour adds the satisfaction above this, or takes what is missing. Default 1.5. */
    readonly baseline: number;
    /** The most that a need can hold. Default 48. */
    readonly max: number;
    /** The smallest stake. Default 6. */
    readonly minStake: number;
    /** The part of a surplus that can be staked. Default 0.8. */
    readonly stakeShare: number;
    /** The odds that a stake of `max` would give. Default 10, 30 and 60. */
    readonly bands: readonly [low: number, mid: number, high: number];
    /** The part of a stake that is lost when no high impact comes of it. Default 0.3. */
    readonly missCost: number;
  };
  /** The chance to move up a band that grows since a need's last high-impact action. */
  readonly boredom: {
    /** Default 3. */
    readonly perDay: number;
    /** Default 9. */
    readonly max: number;
  };
  /** The chance to move up a band that follows a surplus hit. */
  readonly echo: {
    /** Its size at first. Default 8. */
    readonly boost: number;
    /** How long it takes to fade. Default a day. */
    readonly fadeMs: number;
  };
  /** The most that boredom, echo and triggers add up to. Default 12. */
  readonly maxLift: number;
}

export const spontaneitySchema = z.strictObject({
  enabled: z.boolean().default(true),
  minSatisfaction: satisfaction.default(1),
  surplus: z
    .strictObject({
      baseline: satisfaction.default(1.5),
      max: z.number().positive().default(48),
      minStake: z.number().positive().default(6),
      stakeShare: fraction.positive().default(0.8),
      bands: bandsSchema.default([10, 30, 60]),
      missCost: fraction.default(0.3),
    })
    .prefault({}),
  boredom: z.strictObject({ perDay: percent.default(3), max: percent.default(9) }).prefault({}),
  echo: z
    .strictObject({ boost: percent.default(8), fadeMs: z.number().positive().default(DAY_MS) })
    .prefault({}),
  maxLift: percent.default(12),
});
