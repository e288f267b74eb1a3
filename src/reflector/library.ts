// The steps that the transitions share. Each adds its events to the list that it is given.

import type { Context, MindEvent } from "../core/transition.js";
import type { ReflectorConfig } from "./config.js";
import type { ArchiveReason, Lesson } from "./state.js";

export type Lessons = readonly Lesson[];
export type ReflectorContext = Context<ReflectorConfig>;

export const isActive = (lesson: Lesson) => !lesson.archived;

export function replaced(lessons: Lessons, next: Lesson): Lessons {
  return lessons.map((lesson) => (lesson.id === next.id ? next : lesson));
}

/** The lesson that answers a failure. One that was merged has handed its failures on. */
export function lessonFor(
  lessons: Lessons,
  { tool, signature }: { tool: string; signature: string },
): Lesson | undefined {
  const known = lessons.filter((it) => it.tool === tool && it.signatures.includes(signature));
  return known.find(isActive) ?? known.find((it) => it.archived?.reason !== "merged") ?? known[0];
}

/** The chance that it helps, starting from even odds so that thin evidence moves it little. */
const promiseOf = (lesson: Lesson) => (lesson.successes + 1) / (lesson.deliveries + 2);

export function strongestFirst(a: Lesson, b: Lesson): number {
  return (
    Number(b.pinned) - Number(a.pinned) ||
    promiseOf(b) - promiseOf(a) ||
    b.lastSeenAt - a.lastSeenAt
  );
}

export function archived(
  lesson: Lesson,
  reason: ArchiveReason,
  now: number,
  events: MindEvent[],
): Lesson {
  events.push({ type: "lesson.archived", lessonId: lesson.id, reason });
  return { ...lesson, archived: { at: now, reason } };
}

export function reactivated({ archived, ...lesson }: Lesson, events: MindEvent[]): Lesson {
  events.push({ type: "lesson.restored", lessonId: lesson.id });
  return lesson;
}

/**
 * Whether it was archived for what it is, and not just for room. Such a lesson never returns by
 * itself, and stays in the state longest, because that keeps it from being learned again.
 */
export const wasRejected = ({ archived }: Lesson) =>
  archived !== undefined && archived.reason !== "crowded" && archived.reason !== "merged";

/** Archives the weakest active lessons, `newcomer` last, and evicts the oldest archived ones. */
export function withinBounds(
  lessons: Lessons,
  { now, config }: ReflectorContext,
  events: MindEvent[],
  newcomer?: string,
): Lessons {
  const active = lessons.filter(isActive);
  const crowded = active
    .filter((lesson) => !lesson.pinned)
    .sort((a, b) => Number(a.id === newcomer) - Number(b.id === newcomer) || strongestFirst(b, a))
    .slice(0, Math.max(0, active.length - config.maxActive));
  const kept = lessons.map((lesson) =>
    crowded.includes(lesson) ? archived(lesson, "crowded", now, events) : lesson,
  );

  const shelved = kept.filter((lesson) => lesson.archived);
  const evicted = shelved
    .sort(
      (a, b) =>
        Number(wasRejected(a)) - Number(wasRejected(b)) ||
        (a.archived?.at ?? 0) - (b.archived?.at ?? 0),
    )
    .slice(0, Math.max(0, shelved.length - config.maxArchived));
  for (const lesson of evicted)
    events.push({ type: "lesson.evicted", lessonId: lesson.id, lesson });
  return kept.filter((lesson) => !evicted.includes(lesson));
}
