import { defined } from "../core/defined.js";
import type { Context, MindEvent, Transition } from "../core/transition.js";
import { dropStrandedBatons, passBaton } from "./batons.js";
import type { AcceptedDelivery, Assignment, BeatRecord } from "./beat.js";
import type { HeartbeatConfig } from "./config.js";
import { type Goal, withDone, withStatus } from "./goal.js";
import { withServing } from "./health.js";
import { fingerprintsOf } from "./inspect.js";
import { LIMITS } from "./limits.js";
import { queueNotice } from "./notices.js";
import { type FileWrite, goalOf, type HeartbeatState, withGoal } from "./state.js";
import { isStalled } from "./unproved.js";

/** Books an accepted delivery: the pulse, the goal, the baton and the notice. Leaves the phase. */
export function credit(
  state: HeartbeatState,
  work: Assignment,
  delivery: AcceptedDelivery,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState> {
  const { id, mode } = work;
  const { output, subtask, shallow } = delivery;
  const { type: outputType, summary, learned } = output;
  const events: MindEvent[] = [
    defined({
      type: "goal.served",
      id,
      goal: work.goal,
      mode,
      outputType,
      summary,
      learned,
      shallow,
    }),
  ];
  const writes: FileWrite[] = [];
  if (learned) writes.push({ kind: "note", id: `note:${id}`, at: context.now, text: learned });

  let next = withPulse(state, work, delivery, context.now);
  const goal = goalOf(state, work.goal);
  if (goal) {
    next = withGoal(next, served(goal, delivery, context.now));
    if (isStalled(goal)) events.push({ type: "goal.released", goal: goal.id });
  }
  if (goal && subtask) {
    events.push({ type: "subtask.finished", goal: goal.id, text: subtask.text });
    if (goal.source === "file")
      writes.push({ kind: "tick", id: `tick:${id}`, goal: goal.id, subtask });
  }
  next = { ...next, fileWrites: withWrites(next.fileWrites, writes) };

  const passed = passBaton(next, work, output.baton);
  const tidied = dropStrandedBatons(passed.state);
  const told = output.notice ? queueNotice(tidied.state, output.notice, context) : undefined;
  events.push(...passed.events, ...tidied.events, ...(told?.events ?? []));
  return { state: (told ?? tidied).state, events, result: undefined };
}

function served(goal: Goal, { subtask }: AcceptedDelivery, now: number): Goal {
  return {
    ...withServing(isStalled(goal) ? withStatus(goal, "active") : goal, now),
    subtasks: subtask ? withDone(goal.subtasks, subtask) : goal.subtasks,
    expiredInARow: 0,
  };
}

/** A late delivery mends its beat's record in place, so the history stays in the order of choosing. */
function withPulse(
  state: HeartbeatState,
  { id, goal, mode }: Assignment,
  { output: { type, summary }, contentHash, shallow }: AcceptedDelivery,
  at: number,
): HeartbeatState {
  const record = defined<BeatRecord>({
    id,
    at,
    goal,
    mode,
    outcome: "proved",
    summary,
    type,
    shallow: shallow || undefined,
  });
  const current = state.beat.phase === "update" && state.beat.work.id === id;
  return {
    ...state,
    history: current
      ? [...state.history, record].slice(-LIMITS.history)
      : state.history.map((past) => (past.id === id ? record : past)),
    outputTypes: [...state.outputTypes, type].slice(-LIMITS.history),
    lastOutput: fingerprintsOf(summary, contentHash),
    unproved: state.unproved.filter((work) => work.id !== id),
  };
}

/** Notes give way before ticks: the ledger has their text, and a lost tick reopens its subtask. */
function withWrites(owed: readonly FileWrite[], added: readonly FileWrite[]): FileWrite[] {
  const writes = [...owed, ...added];
  while (writes.length > LIMITS.fileWrites) {
    writes.splice(
      Math.max(
        0,
        writes.findIndex(({ kind }) => kind === "note"),
      ),
      1,
    );
  }
  return writes;
}

/** Forgets the entries of `state.fileWrites` that have reached their files. */
export function confirmFileWrites(
  state: HeartbeatState,
  { ids }: { readonly ids: readonly string[] },
): Transition<HeartbeatState> {
  const fileWrites = state.fileWrites.filter(({ id }) => !ids.includes(id));
  const same = fileWrites.length === state.fileWrites.length;
  return { state: same ? state : { ...state, fileWrites }, events: [], result: undefined };
}
