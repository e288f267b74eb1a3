import type { Context } from "../core/transition.js";
import type { NeedsConfig } from "./config.js";
import { tension } from "./formulas.js";
import { settle } from "./settle.js";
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
}

/** Every need as it stands now, decay included, in the catalog's order. */
export function needsStatus(state: NeedsState, context: Context<NeedsConfig>): NeedStatus[] {
  const { crisisThreshold } = context.config;
  return settle(state, context).live.map(
    ({ need: { id, importance }, state: { satisfaction, servedAt } }) => ({
      id,
      satisfaction,
      tension: tension({ satisfaction, importance, crisisThreshold }),
      importance,
      servedAt,
    }),
  );
}
