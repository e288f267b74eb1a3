import { refuse, type Outcome, type Refusal } from "../core/outcome.js";
import { oneLine } from "../core/text.js";
import { localDateTime } from "../core/zone.js";
import type { NewAction } from "../execution-gate/open.js";
import { closeFollowUp, dueFollowUps } from "../needs-engine/follow-ups.js";
import { complete } from "./complete.js";
import type { Step } from "./step.js";

const REMINDER_KEY = "conatus:follow-ups";

/** `complete` takes these too, so that a model needs no tool of its own to close a follow-up. */
export const isFollowUpId = (id: string) => /^f-\d+$/.test(id);

const due = (step: Step) => dueFollowUps(step.state.needs, step.context("needs"));

/** Wakes the agent for its follow-ups when no need does. It credits nothing, so a word will do. */
export function reminderAction({ settings }: Step): NewAction {
  const { title } = settings.needs.followUps;
  return { source: "need", title, key: REMINDER_KEY, accepts: ["self_report"] };
}

/** Each text is quoted, on one line, so that it cannot pass for a part of the briefing. */
export function briefFollowUps(step: Step): string {
  const followUps = due(step);
  if (followUps.length === 0) return "";
  const { heading, shown } = step.settings.needs.followUps;
  const lines = followUps.slice(0, shown).map(({ id, need, text, dueAt }) => {
    const when = localDateTime(dueAt, step.settings.timeZone);
    return `[${id}] ${JSON.stringify(oneLine(text))} (${oneLine(need)}, ${when})`;
  });
  const more = followUps.length - lines.length;
  return [heading, ...lines, ...(more > 0 ? [`(+${more})`] : [])].join("\n");
}

/** Closing the last follow-up that is due also closes the action that reminded of it. */
export function finishFollowUp(step: Step, id: string): Outcome {
  step.require("needs-engine");
  const outcome = step.run("needs", closeFollowUp, { id });
  const reminder = step.state.gate.actions.find(
    ({ key, status }) => key === REMINDER_KEY && status === "pending",
  );
  if (outcome.ok && reminder && due(step).length === 0) {
    const evidence = { kind: "self_report" } as const;
    complete(step, { id: reminder.id, scope: reminder.scope, evidence, observed: {} });
  }
  return outcome;
}

/** A briefing lists follow-ups beside the actions, so a model may try to defer one. */
export function refuseToDefer(step: Step, id: string): Refusal | undefined {
  if (!step.state.needs.followUps.some((followUp) => followUp.id === id)) return undefined;
  return refuse(
    "unknown_action",
    `${id} is a follow-up, which holds nothing up and needs no deferring. Leave it open, and complete it once it is dealt with.`,
  );
}
