import * as z from "zod";
import { type Context, type MindEvent, type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import { isTelling } from "./call-shape.js";
import type { ReflectorConfig } from "./config.js";
import { archived, isActive, replaced, strongestFirst, withinBounds } from "./library.js";
import { type Gist, gistOf, saysTheSame } from "./likeness.js";
import type { Lesson, ReflectorState } from "./state.js";

const MAX_SIGNATURES = 32;

/** Lessons that became one. */
export interface LessonMerge {
  /** The id of the lesson that stays. */
  readonly survivor: string;
  /** The ids of those that are archived. */
  readonly merged: readonly string[];
}

const absorb = (survivor: Lesson, other: Lesson): Lesson => ({
  ...survivor,
  signatures: [...survivor.signatures, ...other.signatures],
  trials: survivor.trials + other.trials,
  deliveries: survivor.deliveries + other.deliveries,
  successes: survivor.successes + other.successes,
});

const survivorsFirst = (a: Lesson, b: Lesson) =>
  Number(b.pinned) - Number(a.pinned) ||
  Number(isTelling(b.observedFix)) - Number(isTelling(a.observedFix)) ||
  strongestFirst(a, b);

/**
 * Merges the lessons of one tool and class that say the same. The survivor takes the counts and the
 * signatures of the rest, which are archived. A second run changes nothing.
 */
export function compactLessons(
  state: ReflectorState,
  input: {
    /** Report the merges without making them. */
    readonly dryRun?: boolean;
  },
  context: Context<ReflectorConfig>,
): Transition<ReflectorState, readonly LessonMerge[]> {
  const { dryRun } = parseInput(
    z.strictObject({ dryRun: z.boolean().optional() }),
    input,
    "compactLessons",
  );
  const groups: { survivor: Lesson; gist: Gist; merged: Lesson[] }[] = [];
  for (const lesson of state.lessons.filter(isActive).sort(survivorsFirst)) {
    const gist = gistOf(lesson);
    const room = MAX_SIGNATURES - lesson.signatures.length;
    const group = groups.find(
      (it) => it.survivor.signatures.length <= room && saysTheSame(it.gist, gist),
    );
    if (group && !lesson.pinned) {
      group.survivor = absorb(group.survivor, lesson);
      group.merged.push(lesson);
    } else groups.push({ survivor: lesson, gist, merged: [] });
  }

  const events: MindEvent[] = [];
  const merges: LessonMerge[] = [];
  let { lessons } = state;
  for (const { survivor, merged } of groups.filter((group) => group.merged.length > 0)) {
    const ids = merged.map(({ id }) => id);
    merges.push({ survivor: survivor.id, merged: ids });
    events.push({ type: "lesson.merged", lessonId: survivor.id, merged: ids });
    const shelved = merged.map((lesson) => archived(lesson, "merged", context.now, events));
    lessons = [survivor, ...shelved].reduce(replaced, lessons);
  }
  if (dryRun || merges.length === 0) return unchanged(state, merges);
  return {
    state: { ...state, lessons: withinBounds(lessons, context, events) },
    events,
    result: merges,
  };
}
