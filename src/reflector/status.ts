import { isActive } from "./library.js";
import type { ReflectorState } from "./state.js";

/** The size of the library and how well it works. The sums cover the lessons in the state. */
export interface ReflectorStatus {
  /** Lessons in use. */
  readonly active: number;
  /** Those of them that are pinned. */
  readonly pinned: number;
  /** Archived lessons that are still in the state. */
  readonly archived: number;
  /** Failures that are being counted. */
  readonly streaks: number;
  /** Recurrences of failures that had a lesson. */
  readonly trials: number;
  /** Times that a lesson was given as advice. */
  readonly deliveries: number;
  /** Deliveries after which the tool's next call worked. */
  readonly successes: number;
}

/** Counts the lessons and sums their outcomes. */
export function reflectorStatus({ lessons, streaks }: ReflectorState): ReflectorStatus {
  const active = lessons.filter(isActive).length;
  // A merged lesson's counts are in its survivor's.
  const distinct = lessons.filter((lesson) => lesson.archived?.reason !== "merged");
  const sum = (name: "trials" | "deliveries" | "successes") =>
    distinct.reduce((total, lesson) => total + lesson[name], 0);
  return {
    active,
    pinned: lessons.filter((lesson) => lesson.pinned).length,
    archived: lessons.length - active,
    streaks: streaks.length,
    trials: sum("trials"),
    deliveries: sum("deliveries"),
    successes: sum("successes"),
  };
}
