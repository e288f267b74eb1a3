import * as z from "zod";
import { OK, type Outcome, type Refusal, refuse } from "../core/outcome.js";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import type { ReflectorConfig } from "./config.js";
import { archived, isActive, reactivated, replaced, withinBounds } from "./library.js";
import { safeLine } from "./safe-text.js";
import { type Lesson, lessonSchema, type ReflectorState } from "./state.js";

const refSchema = z.object({ id: z.string() });

export function unknownLesson(id: string): Refusal {
  const name = JSON.stringify(safeLine(id, 80));
  return refuse("unknown_lesson", `There is no lesson ${name}. Search the lessons for its id.`);
}

function find(state: ReflectorState, input: Pick<Lesson, "id">, call: string): Lesson | undefined {
  const { id } = parseInput(refSchema, input, call);
  return state.lessons.find((lesson) => lesson.id === id);
}

function setPinned(state: ReflectorState, input: Pick<Lesson, "id">, pinned: boolean) {
  const lesson = find(state, input, pinned ? "pinLesson" : "unpinLesson");
  if (!lesson) return unchanged(state, unknownLesson(input.id));
  if (lesson.pinned === pinned) return unchanged(state, OK);
  if (lesson.archived) {
    const reason = `${lesson.id} is archived. Restore it, then pin it.`;
    return unchanged(state, refuse("lesson_archived", reason));
  }
  return {
    state: { ...state, lessons: replaced(state.lessons, { ...lesson, pinned }) },
    events: [{ type: pinned ? "lesson.pinned" : "lesson.unpinned", lessonId: lesson.id }],
    result: OK,
  };
}

/** Keeps a lesson from being archived, retired or merged into another. */
export function pinLesson(
  state: ReflectorState,
  input: Pick<Lesson, "id">,
  _context: Context<ReflectorConfig>,
): Transition<ReflectorState, Outcome> {
  return setPinned(state, input, true);
}

/** Undoes {@link pinLesson}. */
export function unpinLesson(
  state: ReflectorState,
  input: Pick<Lesson, "id">,
  _context: Context<ReflectorConfig>,
): Transition<ReflectorState, Outcome> {
  return setPinned(state, input, false);
}

/** Takes a lesson out of use. Its failure is still counted, and is not learned again. */
export function archiveLesson(
  state: ReflectorState,
  input: Pick<Lesson, "id">,
  context: Context<ReflectorConfig>,
): Transition<ReflectorState, Outcome> {
  const lesson = find(state, input, "archiveLesson");
  if (!lesson) return unchanged(state, unknownLesson(input.id));
  if (lesson.pinned) {
    const reason = `${lesson.id} is pinned. Unpin it, then archive it.`;
    return unchanged(state, refuse("lesson_pinned", reason));
  }
  // One that only lacked room would come back by itself, so it is archived anew.
  if (lesson.archived && lesson.archived.reason !== "crowded") return unchanged(state, OK);
  const events: MindEvent[] = [];
  const lessons = replaced(state.lessons, archived(lesson, "requested", context.now, events));
  return {
    state: { ...state, lessons: withinBounds(lessons, context, events) },
    events,
    result: OK,
  };
}

/** Archives the lessons whose folders the user deleted. That is the later wish, so it lifts a pin. */
export function switchOffLessons(
  state: ReflectorState,
  input: {
    /** The lessons' ids. Those that are not active are passed over. */
    readonly ids: readonly string[];
  },
  context: Context<ReflectorConfig>,
): Transition<ReflectorState> {
  const { ids } = parseInput(z.object({ ids: z.array(z.string()) }), input, "switchOffLessons");
  const events: MindEvent[] = [];
  const lessons = state.lessons.map((lesson) =>
    isActive(lesson) && ids.includes(lesson.id)
      ? archived({ ...lesson, pinned: false }, "deleted", context.now, events)
      : lesson,
  );
  if (events.length === 0) return unchanged(state, undefined);
  return {
    state: { ...state, lessons: withinBounds(lessons, context, events) },
    events,
    result: undefined,
  };
}

/** Takes back from a lesson what it gained when `part` was merged into it. */
function without(lesson: Lesson, part: Lesson): Lesson {
  const [own = ""] = part.signatures;
  if (lesson.tool !== part.tool || lesson.signatures.indexOf(own) < 1) return lesson;
  const less = (name: "trials" | "deliveries" | "successes") =>
    Math.max(0, lesson[name] - part[name]);
  return {
    ...lesson,
    signatures: lesson.signatures.filter(
      (it, index) => index === 0 || !part.signatures.includes(it),
    ),
    trials: less("trials"),
    deliveries: less("deliveries"),
    successes: less("successes"),
  };
}

/** Puts an archived lesson back into use exactly as it was. For a merged one, it undoes the merge. */
export function restoreLesson(
  state: ReflectorState,
  input: Pick<Lesson, "id"> & {
    /** For a lesson that has left the state: the ledger's last `lesson.evicted` event with its id. */
    readonly evicted?: MindEvent;
  },
  context: Context<ReflectorConfig>,
): Transition<ReflectorState, Outcome> {
  const held = find(state, input, "restoreLesson");
  if (held && isActive(held)) return unchanged(state, OK);
  const lesson = held ?? lessonSchema.safeParse(input.evicted?.lesson).data;
  if (lesson?.id !== input.id) return unchanged(state, unknownLesson(input.id));
  if (state.lessons.filter(({ pinned }) => pinned).length >= context.config.maxActive) {
    const reason = "Pinned lessons take all the room. Unpin one, or raise maxActive.";
    return unchanged(state, refuse("library_full", reason));
  }
  const events: MindEvent[] = [];
  const all = (held ? state.lessons : [...state.lessons, lesson]).map((other) =>
    other === lesson ? reactivated(lesson, events) : without(other, lesson),
  );
  return {
    state: { ...state, lessons: withinBounds(all, context, events, lesson.id) },
    events,
    result: OK,
  };
}
