import { CRITICAL, type Facts, type NeedFact } from "../continuity/facts.js";
import { judgeForecasts } from "../continuity/forecasts.js";
import type { Thread } from "../continuity/state.js";
import { MAIN_AGENT } from "../core/scope.js";
import { listFollowUps } from "../needs-engine/follow-ups.js";
import { forecastNeed, needsStatus } from "../needs-engine/status.js";
import { isLive } from "../subagent-protocol/agents.js";
import type { Step } from "./step.js";

const actionsOf = (step: Step) => (step.uses("execution-gate") ? step.state.gate.actions : []);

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

function threadsAt(step: Step, now: number): Thread[] {
  const { goals, subagents, needs } = step.state;
  const batons = step.uses("heartbeat-fsm") ? goals.batons : [];
  const children = step.uses("subagent-protocol") ? subagents.agents.filter(isLive) : [];
  const followUps = step.uses("needs-engine")
    ? listFollowUps(needs, { ...step.context("needs"), now })
    : [];
  return [
    ...actionsOf(step)
      .filter(({ status }) => status === "pending")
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
  const actions = actionsOf(step);
  // An expiry is the work of time, and no sign of the agent.
  const signs = actions.map(({ status, openedAt, closedAt = openedAt }) =>
    status === "completed" || status === "deferred" ? closedAt : openedAt,
  );
  const lastActiveAt = Math.max(step.state.limits.lastBeatAt ?? -Infinity, ...signs);
  return {
    needs: needsAt(step, step.now),
    threads: threadsAt(step, step.now),
    served: actions
      .filter(({ status }) => status === "completed")
      .map(({ need, goal, title, openedAt, closedAt = openedAt }) => ({
        name: need ?? goal ?? title,
        at: closedAt,
      })),
    actionCount: step.state.gate.opened,
    lastActiveAt: Number.isFinite(lastActiveAt) ? lastActiveAt : null,
  };
}

/** The workspace's clock at the last proposal: what changed later may be half-done work. */
export const filesAtLastProposal = (step: Step) => actionsOf(step).at(-1)?.filesSince;

/** Runs before every flow, while the state can still tell how things stood at each due time. */
export function judgeDueForecasts(step: Step): void {
  if (!step.state.continuity.cognition || !step.uses("continuity")) return;
  step.run("continuity", judgeForecasts, (dueAt) => ({
    needs: needsAt(step, dueAt),
    threads: threadsAt(step, dueAt),
  }));
}
