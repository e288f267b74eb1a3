import { MAIN_AGENT } from "../core/scope.js";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import { identify, toAction, type Action, type ActionRecord, type ActionStatus } from "./action.js";
import type { GateConfig } from "./config.js";
import { isVisible } from "./lookup.js";
import { BOUNDS, withAction, type GateState } from "./state.js";

/** Of the actions that match, all but the `kept` that left `pending` last. */
const overflow = (
  actions: readonly ActionRecord[],
  kept: number,
  matches: (action: ActionRecord) => boolean,
) =>
  actions
    .filter(matches)
    .sort((one, other) => (one.closedAt ?? 0) - (other.closedAt ?? 0))
    .slice(0, -kept);

/** A time far ahead came from a wrong clock, and must not hold the gate shut until then. */
const ageOf = (time: number, now: number) => Math.abs(now - time);

function overdue(state: GateState, { now, config }: Context<GateConfig>): ActionRecord[] {
  const pending = state.actions.filter(({ status }) => status === "pending");
  const aged = pending.filter(({ openedAt }) => ageOf(openedAt, now) >= config.expiresAfterMs);
  // No beat may ever meet a chat's task. The work of needs and goals waits for one, however late.
  const isStale = ({ source, openedAt }: ActionRecord) =>
    (source === "host" || source === "urgent") && ageOf(openedAt, now) >= config.staleAfterMs;
  const due = aged.filter((action) => action.blocked === true || isStale(action));
  // One chat cannot cancel another's tasks, so those left behind must give way by themselves.
  const excess = Math.max(0, pending.length - due.length - BOUNDS.pending + 1);
  const leftBehind = aged.filter((action) => action.source === "host" && !due.includes(action));
  return [...due, ...leftBehind.slice(0, excess)];
}

/**
 * Expires overdue actions, abandons the oldest deferred ones beyond 50 and forgets those that closed
 * long ago. Returns the actions that it expired or abandoned. Run it before each beat and each task.
 */
export function expireActions(
  state: GateState,
  _input: undefined,
  context: Context<GateConfig>,
): Transition<GateState, Action[]> {
  const { now, config } = context;
  const end = (status: ActionStatus) => (action: ActionRecord) => ({
    ...action,
    status,
    closedAt: now,
  });
  const isDeferred = ({ status }: ActionRecord) => status === "deferred";
  const ended: ActionRecord[] = [
    ...overdue(state, context).map(end("expired")),
    ...overflow(state.actions, BOUNDS.deferred, isDeferred).map(end("abandoned")),
  ];
  const events = ended.map((action): MindEvent => ({
    type: `action.${action.status}`,
    ...identify(action),
  }));
  const next = ended.reduce((before, { why, bar, ...action }) => withAction(before, action), state);

  const isClosed = ({ status }: ActionRecord) => status !== "pending" && status !== "deferred";
  const forgotten = new Set([
    ...next.actions.filter(
      (action) => isClosed(action) && ageOf(action.closedAt ?? now, now) > config.keepClosedMs,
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
  _context: Context<GateConfig>,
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
