import { defined } from "../core/defined.js";
import type { MindEvent } from "../core/transition.js";
import { isLive, listSubagents, withAgent } from "./agents.js";
import { dropClaims } from "./claims.js";
import { type Message, post, recipientOf } from "./inbox.js";
import type { EndReason, InboxItem, Subagent, SubagentState } from "./state.js";

export interface Ending {
  readonly status: "completed" | "aborted" | "lost" | "cancelled";
  readonly reason?: EndReason;
  /** What to tell the parent. A parent that ended the child itself is told nothing. */
  readonly message?: Message;
  /** More fields for the event. */
  readonly details?: object;
}

export interface Ended {
  readonly state: SubagentState;
  readonly events: readonly MindEvent[];
  readonly item?: InboxItem;
}

/**
 * Gives a live child its final state and frees its claims. Its unread items pass to the agent above
 * it. So do its live children if it completed; otherwise they are cancelled, at every depth.
 */
export function endSubagent(
  before: SubagentState,
  child: Subagent,
  ending: Ending,
  now: number,
): Ended {
  const heir = recipientOf(before, child);
  const ended = endOne(before, child, ending, now);
  let { state } = ended;
  const events = [...ended.events];
  for (const below of listSubagents(before, { agent: child.id })) {
    if (ending.status === "completed") {
      if (below.parent === child.id) state = withAgent(state, { ...below, parent: heir });
    } else if (isLive(below)) {
      const next = endOne(state, below, { status: "cancelled", reason: "parent_ended" }, now);
      state = next.state;
      events.push(...next.events);
    }
  }
  return { state, events, item: ended.item };
}

function endOne(before: SubagentState, child: Subagent, ending: Ending, now: number): Ended {
  const { status, reason, message, details } = ending;
  const heir = recipientOf(before, child);
  const inbox = before.inbox
    .filter((item) => item.agent !== child.id || item.kind !== "progress")
    .map((item) => (item.to === child.id ? { ...item, to: heir } : item));
  const record = defined({
    ...child,
    status,
    reason,
    endedAt: now,
    tools: undefined,
    blockers: [],
    seen: child.reported ? child.seen : [],
  });
  const closed = withAgent({ ...before, inbox }, record);
  const posted = message && post(closed, child, { ...message, reason }, now);
  const freed = dropClaims(posted?.state ?? closed, "released", ({ owner }) => owner === child.id);
  const event = defined({
    ...eventAbout(child, `subagent.${status}`),
    reason,
    gateTask: child.gateTask,
    item: posted?.item.id,
    summary: posted?.item.summary,
    payload: message?.payload,
    ...details,
  });
  return { state: freed.state, events: [event, ...freed.events], item: posted?.item };
}

export function eventAbout(child: Subagent, type: string): MindEvent {
  return defined({ type, agent: child.id, parent: child.parent, session: child.session });
}
