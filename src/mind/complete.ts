import { OK, refuse, type Outcome } from "../core/outcome.js";
import type { Trust } from "../execution-gate/action.js";
import { completeAction, takesProof } from "../execution-gate/complete.js";
import type { Evidence, Observation } from "../execution-gate/evidence.js";
import { satisfyNeed } from "../needs-engine/satisfy.js";
import { recordProof } from "./pacing.js";
import type { Step } from "./step.js";

export interface Completion {
  readonly id: string;
  readonly scope: string;
  readonly evidence?: Evidence;
  readonly observed: Observation;
}

/** Takes evidence to the gate and, if it passes, credits what the action served. */
export function complete(step: Step, completion: Completion): Outcome {
  const proved = step.run("gate", completeAction, completion);
  if (!proved.ok) return proved;
  if (!proved.credit) return OK;

  const {
    action: { need },
    impact,
  } = proved.credit;
  // The config may have dropped the need since the proposal.
  if (need !== undefined && step.settings.needs.catalog.some(({ id }) => id === need)) {
    step.run("needs", satisfyNeed, { need, impact });
  }
  step.run("limits", recordProof, undefined);
  return OK;
}

/**
 * The word that a need was met. It proves the need's newest open action, which is credited instead
 * of `impact`. With none open, only the host's own word counts.
 */
export function markSatisfied(
  step: Step,
  { need, impact, trust, note }: { need: string; impact: number; trust: Trust; note?: string },
): Outcome {
  step.require("needs-engine");
  const open = step.state.gate.actions.findLast(
    (action) =>
      action.need === need &&
      takesProof(action, step.context("gate")) &&
      action.accepts.some(
        ({ kind }) => kind === (trust === "high" ? "mark_satisfied" : "self_report"),
      ),
  );
  if (open) {
    const evidence = { kind: "mark_satisfied", note } as const;
    return complete(step, {
      id: open.id,
      scope: open.scope,
      evidence,
      observed: { marked: trust },
    });
  }
  if (trust === "low") {
    return refuse(
      "evidence_not_accepted",
      `No open action for ${need} takes your word. Complete one with the proof that it asks for.`,
    );
  }
  step.events.push({ type: "need.marked", need, note });
  step.run("needs", satisfyNeed, { need, impact });
  step.run("limits", recordProof, undefined);
  return OK;
}
