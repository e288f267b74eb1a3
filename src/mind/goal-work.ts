import { defined } from "../core/defined.js";
import { OK, refuse, type Outcome, type Refusal } from "../core/outcome.js";
import type { Action, ActionRecord, ActionStatus } from "../execution-gate/action.js";
import { completeAction, refusalEvent, type Completion } from "../execution-gate/complete.js";
import { nextActionId, type NewAction } from "../execution-gate/open.js";
import type { UnprovedOutcome } from "../heartbeat-fsm/beat.js";
import { completeBeat, startBeat } from "../heartbeat-fsm/machine.js";
import { endUnprovedBeat } from "../heartbeat-fsm/unproved.js";
import { isBackingOff } from "./pacing.js";
import type { Step } from "./step.js";

const OUTCOMES: Partial<Record<ActionStatus, UnprovedOutcome>> = {
  expired: "expired",
  deferred: "deferred",
  cancelled: "dropped",
  abandoned: "dropped",
};

/** The goal heartbeat's work for this beat. It must be the next action that the gate opens. */
export function proposeGoalWork(step: Step): NewAction[] {
  if (!step.uses("heartbeat-fsm") || step.state.goals.goals.length === 0) return [];
  const started = step.run("goals", startBeat, { id: nextActionId(step.state.gate) });
  if (!started.ok) return [];
  const { title, why, goal, mode, rule, waived, outputTypes, fileName, bar } = started.work;
  const { accepts } = step.settings.goals;
  const work = defined({ title, why, goal, mode, rule, waived, outputTypes, fileName, bar });
  return [{ source: "goal", ...work, accepts }];
}

/** Goal work passes the gate and the heartbeat's self-check together, or neither. */
export function deliverGoalWork(
  step: Step,
  action: ActionRecord,
  completion: Completion,
  output: unknown,
): Outcome {
  const delivered = step.atomically(() => {
    const proved = step.run("gate", completeAction, completion);
    const { trust = "high", contentHash } = (proved.ok ? proved.credit : undefined) ?? {};
    const proof = proved.ok
      ? { ok: true as const, trust, contentHash }
      : withHintForHost(proved, action, completion);
    return step.run("goals", completeBeat, { id: action.id, action, proof, output });
  });
  if (delivered.ok) return OK;
  step.events.push(refusalEvent(action, delivered.code, completion.evidence));
  return delivered;
}

/** A host that passed no evidence may not know how its word is given. */
function withHintForHost(refusal: Refusal, { accepts }: Action, { observed }: Completion): Refusal {
  const takesWord = accepts.some(({ kind }) => kind === "mark_satisfied");
  if (refusal.code !== "evidence_missing" || !takesWord || !observed?.marked) return refusal;
  const hint = 'The host confirms it with the evidence { kind: "mark_satisfied" }.';
  return refuse(refusal.code, `${refusal.reason} ${hint}`);
}

/**
 * Tells the heartbeat that its action closed without proof. Call it once pacing has counted an
 * expiry: the owner hears of a back-off, and need not hear of each goal that stalls in it.
 */
export function endGoalWork(step: Step, { id, source, status }: Action): void {
  const outcome = OUTCOMES[status];
  if (source !== "goal" || !outcome) return;
  const silent = isBackingOff(step.state.limits, step.settings.limits);
  step.run("goals", endUnprovedBeat, { id, outcome, silent });
}
