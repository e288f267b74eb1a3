import { MAIN_AGENT } from "../core/scope.js";
import { unchanged, type Context, type MindEvent, type Transition } from "../core/transition.js";
import { identify, toAction, type Action, type ActionRecord } from "./action.js";
import type { GateConfig } from "./config.js";
import { isVisible } from "./lookup.js";
import { BOUNDS, withAction, type GateState } from "./state.js";

/** All but the last `kept` of the actions that match. */
const overflow = (
  actions: readonly ActionRecord[],
  kept: number,
  matches: (action: ActionRecord) => boolean,
) => actions.filter(matches).slice(0, -kept);

/**
 * Expires overdue actions, abandons the oldest deferred ones beyond 50 and forgets those that closed
 * long ago. Returns the actions that it expired or abandoned. Run it before each beat.
 */
export function expireActions(
  state: GateState,
  _input: unknown,
  { now, config }: Context<GateConfig>,
): Transition<GateState, Action[]> {
  const isOverdue = ({ status, openedAt, blocked }: ActionRecord) =>
    status === "pending" &&
    now - openedAt >=
      (blocked ? config.expiresAfterMs : Math.max(config.expiresAfterMs, config.staleAfterMs));
  const ended: ActionRecord[] = [
    ...state.actions
      .filter(isOverdue)
      .map((action) => ({ ...action, status: "expired" as const, closedAt: now })),
    ...overflow(state.actions, BOUNDS.deferred, ({ status }) => status === "deferred").map(
      (action) => ({
        ...action,
        status: "abandoned" as const,
        closedAt: now,
      }),
    ),
  ];
  const events = ended.map((action): MindEvent => ({
    type: `action.${action.status}`,
    ...identify(action),
  }));
  const next = ended.reduce((before, { why, bar, ...action }) => withAction(before, action), state);

  const isClosed = ({ status }: ActionRecord) => status !== "pending" && status !== "deferred";
  const forgotten = new Set([
    ...next.actions.filter(
      (action) => isClosed(action) && now - (action.closedAt ?? now) > config.keepClosedMs,
    ),
    ...overflow(next.actions, BOUNDS.closed, ({ status }) => status === "expired"),
    ...overflow(
      next.actions,
      BOUNDS.closed,
      (action) => isClosed(action) && action.status !== "expired",
    ),
  ]);
  const actions = next.actions.filter((action) => !forgotten.has(action));
  return {
    state: forgotten.size > 0 ? { ...next, actions } : next,
    events,
    result: ended.map(toAction),
  };
}

/**
 * Returns the pending actions that stand in the way of a scope's beat, and notes that they have
 * blocked one. If there are any, the beat must propose nothing new.
 */
export function blockBeat(
  state: GateState,
  { scope = MAIN_AGENT }: { readonly scope?: string },
): Transition<GateState, Action[]> {
  const blocks = (action: ActionRecord) => action.status === "pending" && isVisible(action, scope);
  const blocking = state.actions.filter(blocks);
  const result = blocking.map(toAction);
  if (blocking.every((action) => action.blocked)) return unchanged(state, result);
  const actions = state.actions.map((action) =>
    blocks(action) ? { ...action, blocked: true } : action,
  );
  return { state: { ...state, actions }, events: [], result };
}
