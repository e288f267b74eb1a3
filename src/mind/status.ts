import { scopeKey, type Scope } from "../core/scope.js";
import { gateStatus, type GateStatus } from "../execution-gate/status.js";
import { listGoals, type GoalReport } from "../heartbeat-fsm/status.js";
import { needsStatus, type NeedStatus } from "../needs-engine/status.js";
import { reflectorStatus, type ReflectorStatus } from "../reflector/status.js";
import { isLive, listSubagents } from "../subagent-protocol/agents.js";
import type { Subagent } from "../subagent-protocol/state.js";
import { withholdsReminder } from "./beat.js";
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
  /** Every goal, as of the last reading of the goals file. */
  readonly goals: readonly GoalReport[];
  /** How many lessons there are, and how they have done. */
  readonly lessons: ReflectorStatus;
  /** The live sub-agents under this scope. */
  readonly subagents: readonly Subagent[];
}

function restingFor(step: Step, { pending }: GateStatus): RestReason | null {
  if (step.state.limits.paused) return "paused";
  const limit = limitAt(step.state.limits, step.context("limits"));
  return limit?.reason ?? (withholdsReminder(step, pending) ? "backing_off" : null);
}

export function status(step: Step, scope: Scope): MindStatus {
  const { limits, needs, gate, goals, lessons, subagents } = step.state;
  const standing = gateStatus(gate, { scope: scopeKey(scope) }, step.context("gate"));
  return {
    at: step.now,
    resting: restingFor(step, standing),
    lastBeatAt: limits.lastBeatAt,
    needs: step.uses("needs-engine") ? needsStatus(needs, step.context("needs")) : [],
    goals: listGoals(goals, step.context("goals")),
    lessons: reflectorStatus(lessons),
    subagents: listSubagents(subagents, scope).filter(isLive),
    ...standing,
    warnings: [...standing.warnings, ...goals.problems],
  };
}
