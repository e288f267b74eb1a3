import * as z from "zod";
import { hashText } from "../core/hash.js";
import { redact } from "../core/redact.js";
import type { SimpleCommand } from "../core/simple-command.js";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import { compareShapes, isTelling, shapeOf } from "./call-shape.js";
import type { ReflectorConfig } from "./config.js";
import { isMistake } from "./error-class.js";
import { type Failure, fingerprint } from "./fingerprint.js";
import { newLesson } from "./learn.js";
import { describeLesson } from "./lesson-text.js";
import {
  archived,
  lessonFor,
  reactivated,
  type ReflectorContext,
  replaced,
  wasRejected,
  withinBounds,
} from "./library.js";
import { isSilent, readFailure, type ToolResult } from "./read-failure.js";
import { type ReflectionRequest, reflectionRequest } from "./reflection.js";
import { safeName } from "./safe-text.js";
import type { FailureStreak, Lesson, ReflectorState } from "./state.js";
import { type Caller, isOf, isSameFailure, withStreak } from "./streaks.js";

/** A call that has ended. */
export interface FinishedCall {
  /** Whose call it was. Failures are counted for each scope, and lessons are shared. */
  readonly scope: string;
  /** The tool's name. */
  readonly tool: string;
  /** Its arguments. Only their names and types are ever kept. */
  readonly input?: unknown;
  /** How it ended. */
  readonly result: ToolResult;
  /** For a shell tool, the command's main program. */
  readonly program?: SimpleCommand;
  /** The host's own identity for this failure, in place of the fingerprint's. */
  readonly signature?: string;
}

/** What to do about a call that has ended. */
export interface ToolFeedback {
  /** Text to hand the model along with the tool's result. */
  readonly advice?: string;
  /** Present when a lesson was just learned: what to hand a `reflect` function. */
  readonly reflection?: ReflectionRequest;
}

type Observed = Transition<ReflectorState, ToolFeedback>;

const observationSchema = z.object({
  scope: z.string(),
  tool: z.string(),
  result: z.object({ ok: z.boolean(), exitCode: z.int().nullish() }),
  program: z.object({ name: z.string(), args: z.array(z.string()) }).optional(),
  signature: z.string().min(1).optional(),
});

/** A host's key as it is if that is short and harmless, or else its hash. */
export const keyOf = (text: string) =>
  text.length <= 80 && redact(text) === text ? text : `hash-${hashText(text)}`;

function callerOf({ scope, tool, program }: FinishedCall): Caller {
  const name = program?.name.split(/[/\\]/).at(-1);
  return { scope: keyOf(scope), tool: safeName(tool), ...(name && { program: safeName(name) }) };
}

/** Reading the manual is a step towards the fix, and is not the fix. */
const asksForHelp = ({ args }: SimpleCommand) =>
  args.includes("--help") || /^(?:--version|-h|-help)$/.test(args.join(" ")) || args[0] === "help";

function observeSuccess(state: ReflectorState, call: FinishedCall): Observed {
  if (state.streaks.length === 0 || (call.program && asksForHelp(call.program)))
    return unchanged(state, {});
  const caller = callerOf(call);
  const ended = state.streaks.filter((streak) => isOf(streak, caller));
  if (ended.length === 0) return unchanged(state, {});
  const streaks = state.streaks.filter((streak) => !ended.includes(streak));
  const watched = ended.find((streak) => streak.watch);
  let lesson = watched && lessonFor(state.lessons, watched);
  if (!lesson || !watched?.watch) return { state: { ...state, streaks }, events: [], result: {} };

  const events: MindEvent[] = [];
  const observedFix = compareShapes(watched.watch.shape, shapeOf(call.input, call.program));
  const isNews = JSON.stringify(observedFix) !== JSON.stringify(lesson.observedFix);
  if (isNews && (isTelling(observedFix) || !lesson.observedFix)) {
    lesson = { ...lesson, observedFix };
    events.push({ type: "lesson.fixed", lessonId: lesson.id, observedFix });
  }
  if (watched.watch.delivered) {
    lesson = { ...lesson, successes: lesson.successes + 1 };
    events.push({ type: "lesson.helped", lessonId: lesson.id, scope: caller.scope });
  }
  return { state: { lessons: replaced(state.lessons, lesson), streaks }, events, result: {} };
}

/** Counts a recurrence, and a delivery unless the lesson is out of use. */
function recurred(
  known: Lesson,
  { scope, count }: FailureStreak,
  { now, config }: ReflectorContext,
  events: MindEvent[],
): Lesson {
  events.push({ type: "lesson.recurred", lessonId: known.id, scope });
  const isNeededAgain = !wasRejected(known) && count >= config.threshold;
  const lesson = known.archived && isNeededAgain ? reactivated(known, events) : known;
  if (!lesson.archived) events.push({ type: "lesson.delivered", lessonId: lesson.id, scope });
  const deliveries = lesson.deliveries + (lesson.archived ? 0 : 1);
  return { ...lesson, trials: lesson.trials + 1, deliveries, lastSeenAt: now };
}

/** Deliveries whose outcome is still open count in the lesson's favour. */
function isUnhelpful(lesson: Lesson, streaks: readonly FailureStreak[], config: ReflectorConfig) {
  if (lesson.pinned || lesson.archived) return false;
  const open = streaks.filter((it) => it.watch?.delivered && lessonFor([lesson], it)).length;
  return (
    lesson.deliveries >= config.retireAfterDeliveries &&
    (lesson.successes + open) / lesson.deliveries < config.retireBelowRate
  );
}

function observeFailure(
  state: ReflectorState,
  call: FinishedCall,
  failure: Failure,
  context: ReflectorContext,
): Observed {
  const { now, config } = context;
  const caller = callerOf(call);
  // Two programs that fail without a word have nothing in common.
  const tool = caller.program && isSilent(failure) ? `${call.tool} ${caller.program}` : call.tool;
  const print = fingerprint({ tool, ...failure });
  const { cause, errorClass, summary } = print;
  const key = { ...caller, signature: keyOf(call.signature ?? print.signature) };
  const count = (state.streaks.find((streak) => isSameFailure(streak, key))?.count ?? 0) + 1;
  let streak: FailureStreak = { ...key, count };
  const events: MindEvent[] = [{ type: "tool.failed", ...streak, cause, errorClass, summary }];

  let { lessons } = state;
  let lesson: Lesson | undefined;
  let reflection: ReflectionRequest | undefined;
  const advice: string[] = [];
  if (isMistake(errorClass)) {
    const known = lessonFor(lessons, key);
    if (known) {
      lesson = recurred(known, streak, context, events);
      lessons = replaced(lessons, lesson);
      if (!lesson.archived) advice.push(describeLesson(lesson));
    } else if (count >= config.threshold) {
      lesson = newLesson(streak, errorClass, summary, context);
      lessons = [...lessons, lesson];
      reflection = reflectionRequest(lesson, failure);
      events.push({ type: "lesson.learned", lessonId: lesson.id, lesson });
    }
  }
  if (lesson) {
    const watch = { shape: shapeOf(call.input, call.program), delivered: advice.length > 0 };
    streak = { ...streak, watch };
  }
  if (count >= config.stopAfter)
    advice.push(config.stopAdvice[cause].replaceAll("{count}", `${count}`));

  const streaks = withStreak(state.streaks, streak);
  const missed = state.streaks.find((it) => it.watch?.delivered && isOf(it, key));
  for (const judged of new Set([lesson, missed && lessonFor(lessons, missed)])) {
    if (!judged || !isUnhelpful(judged, streaks, config)) continue;
    lessons = replaced(lessons, archived(judged, "unhelpful", now, events));
  }
  if (lessons !== state.lessons) lessons = withinBounds(lessons, context, events, lesson?.id);
  return {
    state: { lessons, streaks },
    events,
    result: {
      ...(advice.length > 0 && { advice: advice.join("\n\n") }),
      ...(reflection && { reflection }),
    },
  };
}

/**
 * Takes in how a call ended. A mistake that repeats becomes a lesson, one that comes back gets its
 * lesson as advice, and a success after it records the fix. Other successes change nothing.
 */
export function recordToolResult(
  state: ReflectorState,
  call: FinishedCall,
  context: Context<ReflectorConfig>,
): Transition<ReflectorState, ToolFeedback> {
  parseInput(observationSchema, call, "recordToolResult");
  if (call.result.ok) return observeSuccess(state, call);
  const failure = readFailure(call.result, call.program);
  return failure ? observeFailure(state, call, failure, context) : unchanged(state, {});
}
