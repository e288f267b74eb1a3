import { OK, type Outcome } from "../core/outcome.js";
import type { ActionRecord } from "../execution-gate/action.js";
import { completeAction, refusalEvent, type Claim } from "../execution-gate/complete.js";
import { nextActionId, type NewAction } from "../execution-gate/open.js";
import { completeBeat, startBeat } from "../heartbeat-fsm/machine.js";
import type { Step } from "./step.js";

/** The goal heartbeat's work for this beat. It must be the next action that the gate opens. */
export function proposeGoalWork(step: Step): NewAction[] {
  if (!step.uses("heartbeat-fsm") || step.state.goals.goals.length === 0) return [];
  const started = step.run("goals", startBeat, { id: nextActionId(step.state.gate) });
  if (!started.ok) return [];
  const { title, why, goal, mode, outputTypes, fileName, bar } = started.work;
  const { accepts } = step.settings.goals;
  return [
    {
      source: "goal",
      title,
      why,
      ...(goal && { goal }),
      mode,
      outputTypes,
      fileName,
      bar,
      accepts,
    },
  ];
}

/** Goal work passes the gate and the heartbeat's self-check together, or neither. */
export function deliverGoalWork(
  step: Step,
  action: ActionRecord,
  claim: Claim,
  output: unknown,
): Outcome {
  const delivered = step.atomically(() => {
    const proved = step.run("gate", completeAction, claim);
    const { trust = "high", contentHash } = (proved.ok ? proved.credit : undefined) ?? {};
    const proof = proved.ok ? { ok: true as const, trust, contentHash } : proved;
    return step.run("goals", completeBeat, { id: action.id, action, proof, output });
  });
  if (delivered.ok) return OK;
  step.events.push(refusalEvent(action, delivered.code, claim.evidence));
  return delivered;
}
