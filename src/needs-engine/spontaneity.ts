import type { Random } from "../core/random.js";
import { DAY_MS } from "../core/time.js";
import type { Level } from "./config.js";
import { HIGH, type Band } from "./formulas.js";
import type { LiveNeed } from "./settle.js";
import type { SpontaneityConfig } from "./spontaneity-config.js";

/** What made a need reach for more than its level asked. The set can grow. */
export type Impulse = "surplus" | "trigger" | "echo" | "boredom";

export const surplusThreshold = ({ surplus }: SpontaneityConfig) =>
  surplus.minStake / surplus.stakeShare;

/** How much of its surplus a need puts on this roll: nothing until it has enough. */
export function drawStake({ state }: LiveNeed, config: SpontaneityConfig, random: Random): number {
  if (state.surplus < surplusThreshold(config)) return 0;
  const { minStake, stakeShare } = config.surplus;
  return minStake + random.next() * (state.surplus * stakeShare - minStake);
}

/** A level's odds, moved towards the bold ones by as much as the stake is of a full surplus. */
export function stakedOdds(
  odds: Level["bands"],
  stake: number,
  { surplus: { bands: bold, max } }: SpontaneityConfig,
): Level["bands"] {
  if (stake === 0) return odds;
  const share = (of: Level["bands"], band: Band) => of[band] / (of[0] + of[1] + of[2]);
  const moved = (band: Band) =>
    share(odds, band) + (share(bold, band) - share(odds, band)) * (stake / max);
  return [moved(0), moved(1), moved(2)];
}

/** Takes what a stake cost, given the band that came of it. Says whether it was a hit. */
export function payStake(
  { state }: LiveNeed,
  stake: number,
  band: Band,
  { surplus }: SpontaneityConfig,
  now: number,
): boolean {
  const hit = stake > 0 && band === HIGH;
  state.surplus = Math.max(0, state.surplus - (hit ? stake : stake * surplus.missCost));
  if (hit) state.surplusHitAt = now;
  return hit;
}

/** Rolls for a move up one band. Each cause takes its share of the roll, so that one can be named. */
export function rollLift(
  { state, triggered }: LiveNeed,
  { boredom, echo, maxLift }: SpontaneityConfig,
  now: number,
  random: Random,
): Impulse | null {
  const roll = random.next() * 100;
  if (roll >= maxLift) return null;
  const sinceHitMs = now - (state.surplusHitAt ?? -Infinity);
  const echoing = echo.boost * Math.max(0, 1 - sinceHitMs / echo.fadeMs);
  const boredDays = (now - (state.highImpactAt ?? state.addedAt)) / DAY_MS;
  const bored = Math.min(boredom.max, boredom.perDay * boredDays);
  if (roll < triggered) return "trigger";
  if (roll < triggered + echoing) return "echo";
  return roll < triggered + echoing + bored ? "boredom" : null;
}
