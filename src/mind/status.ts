import { gateStatus, type GateStatus } from "../execution-gate/status.js";
import { needsStatus, type NeedStatus } from "../needs-engine/status.js";
import { limitAt, type RestReason } from "./limits.js";
import type { Step } from "./step.js";

/** How a mind stands at one moment. */
export interface MindStatus extends GateStatus {
  /** That moment, in epoch milliseconds. */
  readonly at: number;
  /** The limit that would make a beat rest now, if any. */
  readonly resting: RestReason | null;
  /** The last beat that got past the limits. */
  readonly lastBeatAt: number | null;
  /** Every need. Empty without the needs engine. */
  readonly needs: readonly NeedStatus[];
}

export function status(step: Step, scope: string): MindStatus {
  const { limits, needs, gate } = step.state;
  return {
    at: step.now,
    resting: limits.paused ? "paused" : (limitAt(limits, step.context("limits"))?.reason ?? null),
    lastBeatAt: limits.lastBeatAt,
    needs: step.uses("needs-engine") ? needsStatus(needs, step.context("needs")) : [],
    ...gateStatus(gate, { scope }, step.context("gate")),
  };
}
