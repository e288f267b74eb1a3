import { OK, refuse, type Outcome } from "../core/outcome.js";
import type { Trust } from "../execution-gate/action.js";
import { completeAction, takesProof, type Completion } from "../execution-gate/complete.js";
import { satisfyNeed } from "../needs-engine/satisfy.js";
import { deliverGoalWork } from "./goal-work.js";
import { recordProof } from "./pacing.js";
import type { Step } from "./step.js";

/** Takes evidence to the gate and, if it passes, credits what the action served. */
export function complete(step: Step, completion: Completion, output?: unknown): Outcome {
  const action = step.state.gate.actions.find(({ id }) => id === completion.id);
  const isOpen = action && takesProof(action, step.context("gate"));
  const outcome =
    isOpen && action.source === "goal"
      ? deliverGoalWork(step, action, completion, output)
      : prove(step, completion);
  if (outcome.ok && isOpen) step.run("limits", recordProof, undefined);
  return outcome;
}

function prove(step: Step, completion: Completion): Outcome {
  const proved = step.run("gate", completeAction, completion);
  if (!proved.ok) return proved;
  // The config may have dropped the need since the proposal.
  const need = step.settings.needs.catalog.find(({ id }) => id === proved.credit?.action.need);
  if (need && proved.credit)
    step.run("needs", satisfyNeed, { need: need.id, impact: proved.credit.impact });
  return OK;
}

/** From the host's own code, the call itself confirms an urgent item, or goal work that asks for that. */
export function withHostsWord(step: Step, completion: Completion): Completion {
  const source = step.state.gate.actions.find(({ id }) => id === completion.id)?.source;
  if (source !== "urgent" && source !== "goal") return completion;
  return { ...completion, observed: { ...completion.observed, marked: "high" } };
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
