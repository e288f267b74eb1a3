import type { NewAction } from "../execution-gate/open.js";
import { runCycle, type Proposal } from "../needs-engine/cycle.js";
import { applyFindings, type ScanFinding } from "../needs-engine/findings.js";
import { scanNotes, type Note } from "../needs-engine/scan-notes.js";
import type { Sighting } from "../needs-engine/triggers.js";
import { briefFollowUps, reminderAction } from "./follow-ups.js";
import type { Step } from "./step.js";

/** What the runtime saw before a beat. */
export interface NeedsObservation {
  readonly notes: readonly Note[];
  /** Those of the host's scanners. */
  readonly findings: readonly ScanFinding[];
  readonly sightings: readonly Sighting[];
  readonly failures: readonly { readonly scanner: string; readonly message: string }[];
  /** Whether any scanner failed or did not run. */
  readonly partial: boolean;
}

export const NOTHING_OBSERVED: NeedsObservation = {
  notes: [],
  findings: [],
  sightings: [],
  failures: [],
  partial: true,
};

/** The default scanner speaks for each need that no scanner of the host's has scored. */
function applyScans(step: Step, { notes, findings, failures, partial }: NeedsObservation): void {
  step.events.push(...failures.map((failure) => ({ type: "scan.failed", ...failure })));
  const byDefault = scanNotes(step.state.needs, notes, step.context("needs")).filter(
    ({ need }) => !findings.some((finding) => finding.need === need),
  );
  step.run("needs", applyFindings, { findings: [...byDefault, ...findings], partial });
}

function explain(
  { need, satisfaction, tension, rank, roll, chance, forced, impulse }: Proposal,
  step: Step,
): string {
  const concern = step.settings.needs.catalog.find(({ id }) => id === need)?.concern;
  const luck = forced
    ? "starved"
    : roll === null
      ? "first cycle"
      : `rolled ${Math.floor(roll)} under ${Math.ceil(chance)}`;
  return `${need} (${concern ?? ""}) is at ${satisfaction.toFixed(1)} of 3; tension ${tension.toFixed(1)}, rank ${rank}, ${luck}${impulse ? `; spontaneous (${impulse})` : ""}.`;
}

/** Runs a cycle, and words what it proposes as actions: those of needs in crisis, and the upkeep. */
export function proposeNeeds(
  step: Step,
  observed: NeedsObservation,
): { crisis: NewAction[]; upkeep: NewAction[] } {
  if (!step.uses("needs-engine")) return { crisis: [], upkeep: [] };
  const deferred = step.state.gate.actions.filter(({ status }) => status === "deferred");
  const burdened = deferred.length >= step.settings.gate.deferredBurden ? ["closure"] : [];
  applyScans(step, observed);
  const { sightings } = observed;
  const { proposals, passedOver, reminders } = step.run("needs", runCycle, { burdened, sightings });
  step.events.push({
    type: "needs.weighed",
    acted: proposals.map(({ action, crisis, impulse, ...figures }) => figures),
    passedOver,
    // In the catalog's order, as [id, satisfaction]: enough to draw every need over time.
    levels: step.state.needs.needs
      .slice(0, step.settings.needs.catalog.length)
      .map(({ id, satisfaction }) => [id, Math.round(satisfaction * 100) / 100]),
  });
  if (proposals.length === 0 && reminders.length > 0)
    return { crisis: [], upkeep: [reminderAction(step)] };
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

/** The needs' part of a briefing. Empty if there is nothing to say. */
export function briefNeeds(step: Step): string {
  return step.uses("needs-engine") ? briefFollowUps(step) : "";
}
