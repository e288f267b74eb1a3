import { OK, type Outcome } from "../core/outcome.js";
import type { Action } from "../execution-gate/action.js";
import { cancelAction, deferAction } from "../execution-gate/close.js";
import { expireActions } from "../execution-gate/expire.js";
import { postNotice } from "../heartbeat-fsm/notices.js";
import { missForcedAction } from "../needs-engine/satisfy.js";
import { endGoalWork } from "./goal-work.js";
import { recordExpiries, recordWithdrawal } from "./pacing.js";
import type { Step } from "./step.js";

// The ways in which an action ends without proof, and what each means to the other modules.

const BACKOFF_NOTICE =
  "The agent has let its last actions expire without proof, so it will be woken less and less often. Any proof ends that.";

function ended(step: Step, action: Action): void {
  const { status, need, forced } = action;
  endGoalWork(step, action);
  if (status === "expired" && forced && need !== undefined)
    step.run("needs", missForcedAction, { need });
}

export function expireOverdue(step: Step): void {
  const actions = step.run("gate", expireActions, undefined);
  const expired = actions.filter(({ status }) => status === "expired").map(({ id }) => id);
  if (step.run("limits", recordExpiries, expired) && step.uses("heartbeat-fsm")) {
    step.run("goals", postNotice, { level: "valuable", text: BACKOFF_NOTICE });
  }
  for (const action of actions) ended(step, action);
}

export function defer(step: Step, input: { id: string; reason: string; scope: string }): Outcome {
  return withdrawn(step, step.run("gate", deferAction, input));
}

export function cancel(step: Step, input: { id: string; scope: string }): Outcome {
  return withdrawn(step, step.run("gate", cancelAction, input));
}

function withdrawn(step: Step, outcome: Outcome<{ action: Action }>): Outcome {
  if (!outcome.ok) return outcome;
  ended(step, outcome.action);
  step.run("limits", recordWithdrawal, outcome.action.id);
  return OK;
}
