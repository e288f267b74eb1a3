import type { NewAction } from "../execution-gate/open.js";
import { runCycle, type Proposal } from "../needs-engine/cycle.js";
import type { Step } from "./step.js";

function explain(
  { need, satisfaction, tension, rank, roll, chance, forced }: Proposal,
  step: Step,
): string {
  const concern = step.settings.needs.catalog.find(({ id }) => id === need)?.concern;
  const luck = forced
    ? "starved"
    : roll === null
      ? "first cycle"
      : `rolled ${Math.floor(roll)} under ${Math.ceil(chance)}`;
  return `${need} (${concern ?? ""}) is at ${satisfaction.toFixed(1)} of 3; tension ${tension.toFixed(1)}, rank ${rank}, ${luck}.`;
}

/** Runs a cycle, and words what it proposes as actions: those of needs in crisis, and the upkeep. */
export function proposeNeeds(
  step: Step,
  observed: NeedsObservation,
): { crisis: NewAction[]; upkeep: NewAction[] } {
  if (!step.uses("needs-engine")) return { crisis: [], upkeep: [] };
  const deferred = step.state.gate.actions.filter(({ status }) => status === "deferred");
  const burdened = deferred.length >= step.settings.gate.deferredBurden ? ["closure"] : [];
  const { proposals, passedOver } = step.run("needs", runCycle, { burdened });
  step.events.push({
    type: "needs.weighed",
    acted: proposals.map(({ action, crisis, ...figures }) => figures),
    passedOver,
    // In the catalog's order, as [id, satisfaction]: enough to draw every need over time.
    levels: step.state.needs.needs
      .slice(0, step.settings.needs.catalog.length)
      .map(({ id, satisfaction }) => [id, Math.round(satisfaction * 100) / 100]),
  });
  const toAction = (proposal: Proposal): NewAction => {
    const {
      need,
      forced,
      action: { title, impact, accepts },
    } = proposal;
    return { source: "need", title, why: explain(proposal, step), need, impact, forced, accepts };
  };
  const isPressing = ({ crisis, forced }: Proposal) => crisis || forced;
  return {
    crisis: proposals.filter(isPressing).map(toAction),
    upkeep: proposals.filter((proposal) => !isPressing(proposal)).map(toAction),
  };
}

export type NeedsObservation = object;

/** The needs' part of a briefing. Empty if there is nothing to say. */
export function briefNeeds(step: Step): string {
  return "";
}
