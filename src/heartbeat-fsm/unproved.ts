import { defined } from "../core/defined.js";
import { DAY_MS } from "../core/time.js";
import { type Context, type Transition, unchanged } from "../core/transition.js";
import type { BeatWork, UnprovedOutcome } from "./beat.js";
import type { HeartbeatConfig } from "./config.js";
import type { Goal } from "./goal.js";
import { LIMITS } from "./limits.js";
import { queueNotice } from "./notices.js";
import { goalOf, type HeartbeatState, withGoal } from "./state.js";

const EXPIRIES_TO_STALL = 3;

/** Whether the goal waits because its actions kept expiring, and not because someone said so. */
export function isStalled(goal: Goal): boolean {
  return goal.status === "waiting" && goal.expiredInARow >= EXPIRIES_TO_STALL;
}

/** A beat that ends without proof. */
export interface UnprovedBeat {
  /** The id that it was started with. */
  readonly id: string;
  /** How it ends. */
  readonly outcome: UnprovedOutcome;
  /** Post no notice if this makes its goal wait, because the owner knows already. Default `false`. */
  readonly silent?: boolean;
}

/**
 * Ends a beat that was not proved. Its goal earns nothing and keeps its baton. Unless `dropped`, it
 * can still be delivered late. An id that is no open beat's changes nothing.
 */
export function endUnprovedBeat(
  state: HeartbeatState,
  ending: UnprovedBeat,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState> {
  const { id, outcome } = ending;
  const { beat } = state;
  const credited = beat.phase === "self-check" && beat.verdict.ok;
  if ("work" in beat && beat.work.id === id && !credited) {
    return close(state, beat.work, ending, context);
  }
  if (outcome !== "dropped" || !state.unproved.some((work) => work.id === id)) {
    return unchanged(state, undefined);
  }
  const unproved = state.unproved.filter((work) => work.id !== id);
  const history = state.history.map((past) => (past.id === id ? { ...past, outcome } : past));
  return { state: { ...state, unproved, history }, events: [], result: undefined };
}

function close(
  state: HeartbeatState,
  work: BeatWork,
  { outcome, silent = false }: UnprovedBeat,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState> {
  const { rule, roll, waived, fileName, bar, why, ...assignment } = work;
  const { id, mode, title } = work;
  const record = defined({ id, at: context.now, goal: work.goal, mode, outcome, summary: title });
  const closed: HeartbeatState = {
    ...state,
    beat: { phase: "read-state" },
    history: [...state.history, record].slice(-LIMITS.history),
    unproved:
      outcome === "dropped"
        ? state.unproved
        : [...state.unproved, assignment].slice(-LIMITS.unproved),
  };
  const event = defined({ type: "goal.missed", id, goal: work.goal, outcome });
  const goal = goalOf(state, work.goal);
  if (goal?.status !== "active") return { state: closed, events: [event], result: undefined };

  const expiredInARow = outcome === "expired" ? goal.expiredInARow + 1 : 0;
  const counted = { ...goal, expiredInARow };
  if (expiredInARow === 0 || expiredInARow % EXPIRIES_TO_STALL !== 0) {
    return { state: withGoal(closed, counted), events: [event], result: undefined };
  }
  const stalled = stall(closed, counted, silent, context);
  return { ...stalled, events: [event, ...stalled.events] };
}

/** The owner hears of the first stall only, until the goal is proved again. */
function stall(
  state: HeartbeatState,
  goal: Goal,
  silent: boolean,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState> {
  const until = context.now + DAY_MS;
  const reason = `${goal.expiredInARow} actions in a row expired without proof`;
  const next = withGoal(state, {
    ...goal,
    status: "waiting",
    waitingUntil: until,
    waitingFor: reason,
  });
  const text = `The goal "${goal.title}" waits for a day: ${reason}.`;
  const told =
    goal.expiredInARow === EXPIRIES_TO_STALL && !silent
      ? queueNotice(next, { level: "valuable", text }, context)
      : unchanged(next, undefined);
  const event = { type: "goal.waiting", goal: goal.id, until, reason };
  return { state: told.state, events: [event, ...told.events], result: undefined };
}
