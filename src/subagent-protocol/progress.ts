import { defined } from "../core/defined.js";
import { describeDuration } from "../core/time.js";
import { unchanged } from "../core/transition.js";
import { withAgent } from "./agents.js";
import { budgetMark, type DueReason, receiptsDue, withSignOfLife } from "./cadence.js";
import { eventAbout } from "./ending.js";
import { post } from "./inbox.js";
import { type Arrival, receipt, type Received } from "./receipt.js";
import type { Subagent } from "./state.js";
import { fingerprint } from "./values.js";
import type { ProgressPayload } from "./wire.js";

const RECEIPTS_REMEMBERED = 16;

/** Delivers progress that the cadence asks for, and absorbs the rest. */
export function receiveProgress(arrival: Arrival, payload: ProgressPayload): Received {
  const { state, child, now, timestamp, ledgerVersion } = arrival;
  const key = fingerprint([timestamp, payload]);
  if (child.seen.includes(key)) return unchanged(state, receipt("duplicate", child.status));

  const reasons = receiptsDue(child, payload, arrival);
  const newsIsDue = now - (child.lastNewsAt ?? child.spawnedAt) >= child.pingIntervalMs;
  if (reasons.length === 0 && payload.summary !== undefined && newsIsDue) reasons.push("ping");
  if (reasons.length === 0) return absorb(arrival, payload);

  const updated = afterReceipt(arrival, payload, reasons, key);
  const summary = describeProgress(updated, payload, reasons);
  const message = { kind: "progress", summary, payload, ledgerVersion } as const;
  const { state: next, item } = post(withAgent(state, updated), child, message, now);
  return {
    state: next,
    events: [{ ...eventAbout(child, "subagent.progressed"), item: item.id, reasons, payload }],
    result: receipt("delivered", updated.status, item.id),
  };
}

/** A child's first words are kept for a parent that looks. After them, only that it lives. */
function absorb({ state, child, now }: Arrival, { summary }: ProgressPayload): Received {
  const result = receipt("absorbed", child.status);
  if (summary === undefined || child.lastNewsAt !== undefined) {
    const alive = withSignOfLife(child, now);
    const isQuiet = alive === child || now - (child.lastNewsAt ?? -Infinity) < child.pingIntervalMs;
    return unchanged(isQuiet ? state : withAgent(state, alive), result);
  }
  const heard = { ...child, lastSeenAt: Math.max(child.lastSeenAt, now), lastNewsAt: now };
  const message = { kind: "progress", summary, wake: false } as const;
  return unchanged(post(withAgent(state, heard), child, message, now).state, result);
}

function afterReceipt(
  { child, now }: Arrival,
  { finishedStage, used, expectedBlockMs = 0 }: ProgressPayload,
  reasons: readonly DueReason[],
  key: string,
): Subagent {
  const stage = reasons.includes("stage") ? [fingerprint(finishedStage)] : [];
  return defined({
    ...child,
    // A child that finishes a stage has found its own way past any blocker.
    status: reasons.includes("stage") ? "running" : child.status,
    lastSeenAt: Math.max(child.lastSeenAt, now),
    lastNewsAt: now,
    budgetPercent: budgetMark(child, used, now),
    stalledAt: reasons.includes("stall") ? now : child.stalledAt,
    excusedUntil: reasons.includes("long_operation")
      ? Math.min(now + expectedBlockMs, child.deadlineAt)
      : child.excusedUntil,
    seen: [...child.seen, ...stage, key].slice(-RECEIPTS_REMEMBERED),
  });
}

function describeProgress(
  child: Subagent,
  { summary, finishedStage = "", expectedBlockMs = 0, stalledMs = 0 }: ProgressPayload,
  reasons: readonly DueReason[],
): string {
  const sentences: Record<DueReason, string> = {
    stage: `Finished ${finishedStage}.`,
    budget: `Used ${child.budgetPercent}% of its budget.`,
    long_operation: `Expects to wait ${describeDuration(expectedBlockMs)}.`,
    stall: `Stalled for ${describeDuration(stalledMs)}.`,
    ping: "",
  };
  return [...reasons.map((reason) => sentences[reason]), summary].join(" ");
}
