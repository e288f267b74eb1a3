import { defined } from "../core/defined.js";
import { type Outcome, refuse } from "../core/outcome.js";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import type { AcceptedDelivery, Assignment, BeatWork } from "./beat.js";
import type { HeartbeatConfig } from "./config.js";
import { credit } from "./credit.js";
import { type Delivery, inspect } from "./inspect.js";
import { OUTPUT_TYPES } from "./output.js";
import { type BeatStart, type BeatStep, readStart, stepBeat } from "./phases.js";
import type { HeartbeatState } from "./state.js";
import { endUnprovedBeat } from "./unproved.js";

/** What is handed in for a beat, current or past. */
export interface BeatCompletion extends Delivery {
  /** The id that the beat was started with. */
  readonly id: string;
  /** The caller's own record of an unproved beat, so that one the state has forgotten still counts. */
  readonly action?: {
    /** The id of the goal it serves. */
    readonly goal?: string;
  };
}

/** What an accepted delivery came to. */
export interface BeatReceipt {
  /** Whether its time was short or its counts unknown. */
  readonly shallow: boolean;
  /** The text of the subtask that it finished. */
  readonly subtask?: string;
}

/** Runs those of `steps` that are still to come, in order, and stops at a refusal. */
function run(
  from: Transition<HeartbeatState, unknown>,
  steps: readonly BeatStep[],
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState, Outcome> {
  let { state } = from;
  const events: MindEvent[] = [...from.events];
  for (const step of steps) {
    if (step.phase !== state.beat.phase) continue;
    const next = stepBeat(state, step, context);
    state = next.state;
    events.push(...next.events);
    if (!next.result.ok) return { state, events, result: next.result };
  }
  return { state, events, result: { ok: true } };
}

const CLOSING: readonly BeatStep[] = [{ phase: "update" }, { phase: "self-check" }];

/**
 * Reads the state, chooses a mode and chooses an action, resuming wherever the machine stopped.
 * Given the open beat's id it returns that work again; given another, it ends that beat as
 * `superseded`. It refuses only with `no_goals`, `no_active_goal` or `duplicate_beat`.
 */
export function startBeat(
  state: HeartbeatState,
  start: BeatStart,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState, Outcome<{ work: BeatWork }>> {
  const begun = readStart(start);
  let ready: Transition<HeartbeatState, unknown> = run(unchanged(state, null), CLOSING, context);
  const { beat } = ready.state;
  if ("work" in beat && beat.work.id !== begun.id) {
    const ended = endUnprovedBeat(
      ready.state,
      { id: beat.work.id, outcome: "superseded" },
      context,
    );
    ready = { ...ended, events: [...ready.events, ...ended.events] };
  } else if ("id" in beat) {
    ready = { ...ready, state: { ...ready.state, beat: { ...beat, ...begun } } };
  }

  const chosen = run(
    ready,
    [{ ...start, phase: "read-state" }, { phase: "choose-mode" }, { phase: "choose-action" }],
    context,
  );
  if (!chosen.result.ok) return { ...chosen, result: chosen.result };
  const { work } = chosen.state.beat as { readonly work: BeatWork };
  return { ...chosen, result: { ok: true, work } };
}

/**
 * Delivers, updates and runs the self-check. A refusal lists all that is missing and changes nothing.
 * A late delivery credits its goal and leaves the current beat alone. A second one credits nothing.
 */
export function completeBeat(
  state: HeartbeatState,
  completion: BeatCompletion,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState, Outcome<BeatReceipt>> {
  const { id, proof, output } = completion;
  const { beat } = state;
  if (!("work" in beat) || beat.work.id !== id) return completeLate(state, completion, context);

  // An accepted delivery that a restart interrupted stands. A refused one gives way to this one.
  const resumed = "verdict" in beat && beat.verdict.ok;
  const from = resumed ? state : { ...state, beat: { phase: "deliver", work: beat.work } as const };
  const handedIn = run(unchanged(from, null), [{ phase: "deliver", proof, output }], context);
  const closed = run(handedIn, CLOSING, context);
  if (!closed.result.ok) return unchanged(state, closed.result);
  const { verdict } = handedIn.state.beat as { readonly verdict: AcceptedDelivery };
  return { ...closed, result: receiptOf(verdict) };
}

function completeLate(
  state: HeartbeatState,
  completion: BeatCompletion,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState, Outcome<BeatReceipt>> {
  const { id, action } = completion;
  const past = state.history.find((record) => record.id === id);
  if (past?.outcome === "proved") return unchanged(state, { ok: true, shallow: !!past.shallow });

  const work =
    state.unproved.find((unproved) => unproved.id === id) ??
    (action && forgotten(id, action.goal, context));
  if (!work) {
    const next = "work" in state.beat ? `The open one is "${state.beat.work.id}".` : "Start one.";
    return unchanged(state, refuse("unknown_beat", `No beat "${id}" awaits delivery. ${next}`));
  }
  const verdict = inspect(state, work, completion, context);
  if (!verdict.ok) return unchanged(state, verdict);
  return { ...credit(state, work, verdict, context), result: receiptOf(verdict) };
}

/** What was observed of such a beat is lost, so it gets the benefit of the doubt. */
function forgotten(
  id: string,
  goal: string | undefined,
  { config }: Context<HeartbeatConfig>,
): Assignment {
  const { searches, reads } = config.effort;
  const mode = goal === undefined ? "fallback" : "catch-up";
  return { id, title: id, goal, mode, outputTypes: OUTPUT_TYPES, startedAt: 0, searches, reads };
}

function receiptOf({ shallow, subtask }: AcceptedDelivery): Outcome<BeatReceipt> {
  return defined({ ok: true, shallow, subtask: subtask?.text });
}
