import { OK, type Outcome } from "../core/outcome.js";
import type { Action } from "../execution-gate/action.js";
import { cancelAction, deferAction } from "../execution-gate/close.js";
import { expireActions } from "../execution-gate/expire.js";
import { missForcedAction } from "../needs-engine/satisfy.js";
import { recordExpiries, recordWithdrawal } from "./pacing.js";
import type { Step } from "./step.js";

// The ways in which an action ends without proof, and what each means to the other modules.

export function expireOverdue(step: Step): void {
  const expired = step
    .run("gate", expireActions, undefined)
    .filter(({ status }) => status === "expired");
  for (const { need, forced } of expired) {
    if (forced && need !== undefined) step.run("needs", missForcedAction, { need });
  }
  step.run(
    "limits",
    recordExpiries,
    expired.map(({ id }) => id),
  );
}

export function defer(step: Step, input: { id: string; reason: string; scope: string }): Outcome {
  return withdrawn(step, step.run("gate", deferAction, input));
}

export function cancel(step: Step, input: { id: string; scope: string }): Outcome {
  return withdrawn(step, step.run("gate", cancelAction, input));
}

function withdrawn(step: Step, outcome: Outcome<{ action: Action }>): Outcome {
  if (!outcome.ok) return outcome;
  step.run("limits", recordWithdrawal, outcome.action.id);
  return OK;
}
