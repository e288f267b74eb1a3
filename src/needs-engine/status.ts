import { DAY_MS } from "../core/time.js";
import type { Context } from "../core/transition.js";
import type { NeedsConfig } from "./config.js";
import { FLOOR, tension } from "./formulas.js";
import { hoursOfDecay, requireNeed, settle } from "./settle.js";
import { surplusThreshold } from "./spontaneity.js";
import type { NeedsState } from "./state.js";

/** How a need stands at one moment. */
export interface NeedStatus {
  /** The need's id. */
  readonly id: string;
  /** From 0.5 to 3. */
  readonly satisfaction: number;
  /** How hard it pulls. */
  readonly tension: number;
  /** Its configured importance. */
  readonly importance: number;
  /** When an action for it was last completed. */
  readonly servedAt: number | null;
  /** What it has built up while well met. Always 0 for a need that is not spontaneous. */
  readonly surplus: number;
  /** The surplus from which it stakes. */
  readonly surplusThreshold: number;
  /** When a stake last won it a high-impact action. */
  readonly surplusHitAt: number | null;
}

const HORIZON_MS = 366 * DAY_MS;

/** Every need as it stands now, decay included, in the catalog's order. */
export function needsStatus(state: NeedsState, context: Context<NeedsConfig>): NeedStatus[] {
  const { crisisThreshold, spontaneity } = context.config;
  return settle(state, context).live.map(
    ({ need: { id, importance }, state: { satisfaction, servedAt, surplus, surplusHitAt } }) => ({
      id,
      satisfaction,
      tension: tension({ satisfaction, importance, crisisThreshold }),
      importance,
      servedAt,
      surplus,
      surplusThreshold: surplusThreshold(spontaneity),
      surplusHitAt,
    }),
  );
}

/**
 * When decay alone, through nights and daylight saving, brings a need down to `satisfaction`: now if
 * it is there already, `null` if not within a year. Throws `unknown_need`.
 */
export function forecastNeed(
  state: NeedsState,
  target: { readonly need: string; readonly satisfaction: number },
  context: Context<NeedsConfig>,
): number | null {
  const settled = settle(state, context);
  const { now } = settled;
  const { need, state: current } = requireNeed(settled, target.need);
  const hours = (current.satisfaction - target.satisfaction) * need.decayHours;
  if (hours <= 0) return context.now;
  const isReached = (at: number) => hoursOfDecay(now, at, context.config) >= hours;
  let [before, after] = [Math.floor(now), Math.floor(now) + HORIZON_MS];
  if (target.satisfaction < FLOOR || !isReached(after)) return null;
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (isReached(middle)) after = middle;
    else before = middle;
  }
  return after;
}
