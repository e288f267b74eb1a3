import { refuse, type Outcome } from "../core/outcome.js";
import { redact } from "../core/redact.js";
import { MAIN_AGENT } from "../core/scope.js";
import { oneLine, truncate } from "../core/text.js";
import { unchanged, type Context, type Transition } from "../core/transition.js";
import { identify, toAction, type Action, type ActionRecord } from "./action.js";
import type { GateConfig } from "./config.js";
import { describeProof } from "./evidence.js";
import { findAction, refuseClosed, refuseUnknown } from "./lookup.js";
import { withAction, type GateState } from "./state.js";

const agentOf = (scope: string) => scope.split("/")[0];

function close(
  state: GateState,
  closed: ActionRecord,
): Transition<GateState, Outcome<{ action: Action }>> {
  const reason = closed.status === "deferred" ? { reason: closed.deferredBecause } : {};
  return {
    state: withAction(state, closed),
    events: [{ type: `action.${closed.status}`, ...identify(closed), ...reason }],
    result: { ok: true, action: toAction(closed) },
  };
}

/** Puts a pending action off, with a reason. It can still be completed later. A sub-agent defers only its own. */
export function deferAction(
  state: GateState,
  {
    id,
    reason,
    scope = MAIN_AGENT,
  }: { readonly id: string; readonly reason: string; readonly scope?: string },
  { now }: Context<GateConfig>,
): Transition<GateState, Outcome<{ action: Action }>> {
  const action = findAction(state, id, scope);
  if (!action) return unchanged(state, refuseUnknown(state, id, scope));
  if (action.status === "deferred") return unchanged(state, { ok: true, action: toAction(action) });
  if (action.status !== "pending") return unchanged(state, refuseClosed(action));
  if (![MAIN_AGENT, agentOf(action.scope)].includes(agentOf(scope))) {
    const next = "Go on with your own task, and tell your parent if it has to wait.";
    return unchanged(state, refuse("action_not_yours", `Action ${id} is another agent's. ${next}`));
  }
  if (action.forced) {
    const proof = describeProof(action.accepts);
    return unchanged(
      state,
      refuse("action_forced", `Action ${id} cannot be deferred. Do it now; proof is ${proof}.`),
    );
  }
  const deferredBecause = truncate(oneLine(redact(reason)), 300);
  if (deferredBecause === "") {
    return unchanged(
      state,
      refuse("reason_missing", `Say why ${id} has to wait, and defer it again.`),
    );
  }
  return close(state, { ...action, status: "deferred", deferredBecause, closedAt: now });
}

/**
 * Withdraws an action for good. A pending one is `cancelled` and left out of the execution rate;
 * a deferred one is `abandoned` and still counts as not done.
 */
export function cancelAction(
  state: GateState,
  { id, scope = MAIN_AGENT }: { readonly id: string; readonly scope?: string },
  { now }: Context<GateConfig>,
): Transition<GateState, Outcome<{ action: Action }>> {
  const action = findAction(state, id, scope);
  if (!action) return unchanged(state, refuseUnknown(state, id, scope));
  if (action.status !== "pending" && action.status !== "deferred")
    return unchanged(state, refuseClosed(action));
  return close(state, {
    ...action,
    status: action.status === "pending" ? "cancelled" : "abandoned",
    closedAt: now,
  });
}
