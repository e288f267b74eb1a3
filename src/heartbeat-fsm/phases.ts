import * as z from "zod";
import { defined } from "../core/defined.js";
import { OK, type Outcome, type Refusal, refuse } from "../core/outcome.js";
import { Random } from "../core/random.js";
import { idSchema, text } from "../core/schemas.js";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import { currentBaton } from "./batons.js";
import type { BeatProgress, UrgentWork } from "./beat.js";
import { choose, ROLL_SIDES } from "./choose.js";
import type { HeartbeatConfig } from "./config.js";
import { credit } from "./credit.js";
import { isActive, withStatus } from "./goal.js";
import { type Delivery, inspect } from "./inspect.js";
import { line } from "./line.js";
import { type HeartbeatState, withGoal } from "./state.js";
import { describeWork } from "./work.js";

/** What a beat begins with. */
export interface BeatStart {
  /** A new id, by which the work is delivered. */
  readonly id: string;
  /** What goes before all goal work. */
  readonly urgent?: readonly UrgentWork[];
}

/** One phase to run, with its input. */
export type BeatStep =
  | ({
      /** Begins a beat. */
      readonly phase: "read-state";
    } & BeatStart)
  | ({
      /** Hands in the work. */
      readonly phase: "deliver";
    } & Delivery)
  | {
      /** A phase that needs only the state. `execute` says that the agent has finished. */
      readonly phase: "choose-mode" | "choose-action" | "execute" | "update" | "self-check";
    };

type Step = Transition<HeartbeatState, Outcome>;

const AT_REST: BeatProgress = { phase: "read-state" };

const urgentSchema = z.object({
  title: text(100_000),
  kind: z.enum(["message", "failed-task"]).default("message"),
});
const startSchema = z.object({
  id: idSchema,
  urgent: z.array(urgentSchema).default([]),
});

function enter(state: HeartbeatState, beat: BeatProgress, events: readonly MindEvent[] = []): Step {
  return { state: { ...state, beat }, events, result: OK };
}

/**
 * Runs one phase, and refuses with `out_of_order` unless it is the status's `phase`. The state can be
 * stored after any step. Most hosts want `startBeat` and `completeBeat`, which run three each.
 */
export function stepBeat(
  state: HeartbeatState,
  step: BeatStep,
  context: Context<HeartbeatConfig>,
): Transition<HeartbeatState, Outcome> {
  const { beat } = state;
  if (step.phase === "read-state" && beat.phase === step.phase) {
    return readState(state, step, context);
  }
  if (step.phase === "choose-mode" && beat.phase === step.phase) {
    const random = new Random(state.random);
    const roll = random.below(ROLL_SIDES);
    return enter({ ...state, random: random.state }, { ...beat, phase: "choose-action", roll });
  }
  if (step.phase === "choose-action" && beat.phase === step.phase) {
    return chooseAction(state, beat, context);
  }
  if (step.phase === "execute" && beat.phase === step.phase) {
    return enter(state, { ...beat, phase: "deliver" });
  }
  if (step.phase === "deliver" && beat.phase === step.phase) {
    const verdict = inspect(state, beat.work, step, context);
    return enter(state, { phase: "update", work: beat.work, verdict });
  }
  if (step.phase === "update" && beat.phase === step.phase) {
    const booked = beat.verdict.ok ? credit(state, beat.work, beat.verdict, context) : undefined;
    return enter(booked?.state ?? state, { ...beat, phase: "self-check" }, booked?.events);
  }
  if (step.phase === "self-check" && beat.phase === step.phase) {
    if (beat.verdict.ok) return enter(state, AT_REST);
    return { ...enter(state, { phase: "execute", work: beat.work }), result: beat.verdict };
  }
  const reason = `The next phase is ${beat.phase}, not ${step.phase}. Run that one first.`;
  return unchanged(state, refuse("out_of_order", reason));
}

/** The beat's id and the one urgent item that it will take up. */
export function readStart(start: BeatStart): { id: string; urgent?: UrgentWork } {
  const { id, urgent } = parseInput(startSchema, start, "startBeat");
  const first = urgent.find(({ kind }) => kind === "message") ?? urgent[0];
  return defined({ id, urgent: first && { kind: first.kind, title: line(first.title) } });
}

function abstention(
  state: HeartbeatState,
  { now, config }: Context<HeartbeatConfig>,
): Refusal | undefined {
  if (state.goals.length === 0) return refuse("no_goals", "There are no goals. Add one.");
  if (config.neverIdle || state.goals.some((goal) => isActive(goal, now))) return undefined;
  return refuse("no_active_goal", "Every goal is waiting or done. Release one, or add one.");
}

function readState(
  state: HeartbeatState,
  start: BeatStart,
  context: Context<HeartbeatConfig>,
): Step {
  const begun = readStart(start);
  const idle = begun.urgent ? undefined : abstention(state, context);
  if (idle) return unchanged(state, idle);
  if ([...state.history, ...state.unproved].some(({ id }) => id === begun.id)) {
    return unchanged(
      state,
      refuse("duplicate_beat", `The id "${begun.id}" is taken. Use a new one.`),
    );
  }
  const due = state.goals.filter(
    (goal) => goal.status === "waiting" && isActive(goal, context.now),
  );
  return enter(
    due.reduce((next, goal) => withGoal(next, withStatus(goal, "active")), state),
    { phase: "choose-mode", ...begun },
    due.map(({ id }) => ({ type: "goal.released", goal: id })),
  );
}

function chooseAction(
  state: HeartbeatState,
  beat: Extract<BeatProgress, { phase: "choose-action" }>,
  context: Context<HeartbeatConfig>,
): Step {
  // The goals may have changed since the state was read, if the process stopped in between.
  const idle = beat.urgent ? undefined : abstention(state, context);
  if (idle) return { ...enter(state, AT_REST), result: idle };

  const random = new Random(state.random);
  const choice = choose(state, beat, random, context);
  const work = describeWork(state, beat, choice, context);
  const passedOver = work.mode === "relay" ? undefined : currentBaton(state, context.now);
  const batons = state.batons.map((baton) =>
    baton === passedOver ? { ...baton, waitedBeats: baton.waitedBeats + 1 } : baton,
  );
  const next = choice.goal ? withGoal(state, { ...choice.goal, lastChosenAt: context.now }) : state;
  const { id, title, goal, mode, rule, roll, waived, baton } = work;
  return enter({ ...next, batons, random: random.state }, { phase: "execute", work }, [
    defined({ type: "goal.chosen", id, title, goal, mode, rule, roll, waived, baton }),
  ]);
}
