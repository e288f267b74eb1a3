import { defined } from "../core/defined.js";
import { refuse } from "../core/outcome.js";
import { unchanged } from "../core/transition.js";
import { isLive, refuseEnded, withAgent } from "./agents.js";
import { budgetMark } from "./cadence.js";
import { endSubagent, eventAbout } from "./ending.js";
import { type Message, post } from "./inbox.js";
import { type Arrival, receipt, type Received } from "./receipt.js";
import { fingerprint } from "./values.js";
import type { ReportContent } from "./wire.js";

type FinalReport = Extract<ReportContent, { event: "complete" | "abort" }>;

/** Takes a `complete` or an `abort`: one of each at most, and nothing after a `complete`. */
export function receiveResult(arrival: Arrival, report: FinalReport): Received {
  const { state, child, now, proof } = arrival;
  const key = fingerprint([report.event, report.payload]);
  if (child.seen.includes(key)) return unchanged(state, receipt("duplicate", child.status));
  if (child.reported === "complete" || child.reported === report.event) {
    return unchanged(state, refuseEnded(child.id, child));
  }

  const message = messageFor(arrival, report);
  const seen = child.reported ? [...child.seen, key] : [key];
  const sender = { ...child, reported: report.event, seen };
  if (!isLive(child)) {
    const late = post(withAgent(state, sender), child, { ...message, late: true }, now);
    const { id: item, kind } = late.item;
    const { payload } = message;
    return {
      state: late.state,
      events: [{ ...eventAbout(child, "subagent.reported_late"), item, kind, payload }],
      result: receipt("late", child.status, item),
    };
  }
  if (message.kind === "complete" && message.proven === false) {
    const reason = "This task needs proof. Send complete again with evidence, or abort.";
    return unchanged(state, proof?.ok === false ? proof : refuse("proof_required", reason));
  }
  const status = message.kind === "complete" ? "completed" : "aborted";
  const details = defined({ proven: message.proven });
  const ended = endSubagent(
    state,
    sender,
    { status, reason: message.reason, message, details },
    now,
  );
  return {
    state: ended.state,
    events: ended.events,
    result: receipt("delivered", status, ended.item?.id),
  };
}

function messageFor({ child, now, proof, ledgerVersion }: Arrival, report: FinalReport): Message {
  const body = { summary: report.payload.summary, payload: report.payload, ledgerVersion };
  if (report.event === "abort") return { ...body, kind: "abort", reason: report.payload.reason };
  const proven = child.gateTask === undefined ? undefined : proof?.ok === true;
  if (budgetMark(child, report.payload.used, now) < 100)
    return { ...body, kind: "complete", proven };
  const summary = `Budget spent, so this may be partial: ${body.summary}`;
  // Its result goes where a parent looks for the work of any aborted child.
  const { result: partial, ...rest } = report.payload;
  const reason = "budget_exhausted";
  const payload = defined({ ...rest, reason, partial });
  return { kind: "abort", summary, reason, payload, proven, ledgerVersion };
}
