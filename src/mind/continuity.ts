import { CRITICAL, type Facts, type NeedFact } from "../continuity/facts.js";
import { judgeForecasts } from "../continuity/forecasts.js";
import { freeze } from "../continuity/freeze.js";
import type { Cognition, Thread } from "../continuity/state.js";
import type { Outcome } from "../core/outcome.js";
import { MAIN_AGENT } from "../core/scope.js";
import type { ActionRecord } from "../execution-gate/action.js";
import { listFollowUps } from "../needs-engine/follow-ups.js";
import { forecastNeed, needsStatus } from "../needs-engine/status.js";
import { isLive } from "../subagent-protocol/agents.js";
import type { Step } from "./step.js";

const actionsOf = (step: Step) => (step.uses("execution-gate") ? step.state.gate.actions : []);

/** Whether an action was open at that time, and has had no answer since. */
const leftOpenAt =
  (at: number) =>
  ({ status, openedAt, closedAt = Infinity }: ActionRecord) =>
    (status === "pending" || status === "expired") && openedAt <= at && closedAt > at;

function answeredAt({ source, status, openedAt, closedAt = openedAt }: ActionRecord): number {
  if (status === "completed" || status === "deferred") return closedAt;
  return source === "host" ? openedAt : -Infinity;
}

/**
 * When the agent last answered or, if that left it with nothing to do, was next given work. Later
 * beats show only that a scheduler still runs, as do all since the session was frozen for being idle.
 */
function lastSignOfLife(step: Step): number | null {
  const { cognition, bootedAt } = step.state.continuity;
  const actions = actionsOf(step);
  const lastAnswer = Math.max(...actions.map(answeredAt));
  const seenAt = Math.max(lastAnswer, bootedAt ?? -Infinity, cognition?.endedAt ?? -Infinity);
  const hasStopped =
    (cognition?.idle === true && seenAt === cognition.endedAt) ||
    (seenAt === lastAnswer && actions.some(leftOpenAt(lastAnswer)));
  const next = hasStopped ? undefined : actions.find(({ openedAt }) => openedAt >= seenAt);
  const at = next?.openedAt ?? lastAnswer;
  return Number.isFinite(at) ? at : null;
}

function needsAt(step: Step, now: number): NeedFact[] {
  if (!step.uses("needs-engine")) return [];
  const { needs } = step.state;
  const context = { ...step.context("needs"), now };
  return needsStatus(needs, context).map((need) => ({
    ...need,
    surplusShare:
      need.surplus > 0 ? need.surplus / Math.max(need.surplus, need.surplusThreshold) : 0,
    criticalAt: forecastNeed(needs, { need: need.id, satisfaction: CRITICAL }, context),
  }));
}

const isPending = ({ status }: ActionRecord) => status === "pending";

function threadsAt(step: Step, now: number, isOpen = isPending): Thread[] {
  const { goals, subagents, needs } = step.state;
  const batons = step.uses("heartbeat-fsm") ? goals.batons : [];
  const children = step.uses("subagent-protocol") ? subagents.agents.filter(isLive) : [];
  const followUps = step.uses("needs-engine")
    ? listFollowUps(needs, { ...step.context("needs"), now })
    : [];
  return [
    ...actionsOf(step)
      .filter(isOpen)
      .map(({ id, title, scope }): Thread => ({
        kind: "action",
        id,
        text: scope === MAIN_AGENT ? title : `(for ${scope}) ${title}`,
      })),
    ...batons.map(({ goal = "no goal", text }): Thread => ({ kind: "baton", id: goal, text })),
    ...children.map(({ id, task }): Thread => ({ kind: "subagent", id, text: task })),
    ...followUps.map(({ id, text, dueAt }): Thread => ({ kind: "follow_up", id, text, dueAt })),
  ];
}

/** What the other modules know. One that is switched off gives nothing. */
export function gatherFacts(step: Step): Facts {
  return {
    needs: needsAt(step, step.now),
    threads: threadsAt(step, step.now),
    served: actionsOf(step)
      .filter(({ status }) => status === "completed")
      .map(({ need, goal, title, openedAt, closedAt = openedAt }) => ({
        name: need ?? goal ?? title,
        at: closedAt,
      })),
    actionCount: step.state.gate.opened,
    lastActiveAt: lastSignOfLife(step),
  };
}

/** The workspace's clock when the agent last took on work: what changed later may be half done. */
export function filesAtLastWork(step: Step): number | undefined {
  const until = lastSignOfLife(step) ?? Infinity;
  return actionsOf(step).findLast(({ openedAt }) => openedAt <= until)?.filesSince;
}

/** Freezes an idle session as the agent left it, with the actions that have expired on it since. */
export function freezeIfIdle(step: Step): Outcome<{ cognition: Cognition }> {
  const facts = gatherFacts(step);
  const leftAt = Math.max(
    facts.lastActiveAt ?? -Infinity,
    step.state.continuity.bootedAt ?? -Infinity,
  );
  const threads = threadsAt(step, step.now, leftOpenAt(leftAt));
  return step.run("continuity", freeze, {
    facts: { ...facts, threads, filesSince: filesAtLastWork(step) },
    idle: true,
  });
}

/** Runs before every flow, while the state can still tell how things stood at each due time. */
export function judgeDueForecasts(step: Step): void {
  if (!step.state.continuity.cognition || !step.uses("continuity")) return;
  step.run("continuity", judgeForecasts, (dueAt) => ({
    needs: needsAt(step, dueAt),
    threads: threadsAt(step, dueAt),
  }));
}
