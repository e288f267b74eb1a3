import { defined } from "../core/defined.js";
import { type Transition, unchanged } from "../core/transition.js";
import type { Assignment } from "./beat.js";
import { type Baton, isActive } from "./goal.js";
import { LIMITS } from "./limits.js";
import { line } from "./line.js";
import type { HeartbeatState } from "./state.js";

export function batonOf(state: HeartbeatState, goal: string | undefined): Baton | undefined {
  return state.batons.find((baton) => baton.goal === goal);
}

/** The oldest baton whose goal can be worked on. */
export function currentBaton(state: HeartbeatState, now: number): Baton | undefined {
  return state.batons.find((baton) =>
    state.goals.some((goal) => goal.id === baton.goal && isActive(goal, now)),
  );
}

/**
 * Applies a delivery's word on the baton. Only a baton that the agent was shown can be replaced or
 * cleared: one that arrived since, through a delivery out of turn, is added to instead.
 */
export function passBaton(
  state: HeartbeatState,
  work: Assignment,
  left: string | null | undefined,
): Transition<HeartbeatState> {
  const { goal } = work;
  const present = batonOf(state, goal);
  const seen = present?.text === work.baton;
  const relayed = seen && work.mode === "relay";
  const others = state.batons.filter((baton) => baton !== present);

  if (!left) {
    if (!present || !seen || (left === undefined && !relayed)) return unchanged(state, undefined);
    const event = defined({ type: "baton.cleared", goal, text: present.text });
    return { state: { ...state, batons: others }, events: [event], result: undefined };
  }
  const text = present && !seen ? line(`${present.text}; ${left}`, LIMITS.longChars) : left;
  // A rewritten baton keeps its place and its wait, or a busy goal's turn would never come.
  const batons =
    present && !relayed
      ? state.batons.map((baton) => (baton === present ? { ...baton, text } : baton))
      : [...others, defined({ goal, text, waitedBeats: 0 })];
  const event = defined({ type: "baton.left", goal, text, replaced: present?.text });
  return { state: { ...state, batons }, events: [event], result: undefined };
}

/** Drops, with an event each, the batons of goals that are done or forgotten. */
export function dropStrandedBatons(state: HeartbeatState): Transition<HeartbeatState> {
  const known = [...state.goals, ...state.absentGoals];
  const stranded = state.batons.filter(
    ({ goal }) =>
      goal !== undefined && !known.some(({ id, status }) => id === goal && status !== "done"),
  );
  if (stranded.length === 0) return unchanged(state, undefined);
  return {
    state: { ...state, batons: state.batons.filter((baton) => !stranded.includes(baton)) },
    events: stranded.map(({ goal, text }) => ({ type: "baton.dropped", goal, text })),
    result: undefined,
  };
}
