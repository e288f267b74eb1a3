import { OK, type Outcome } from "../core/outcome.js";
import { SECOND_MS } from "../core/time.js";
import type { MindEvent } from "../core/transition.js";
import { compactLessons, type LessonMerge } from "../reflector/compact.js";
import {
  archiveLesson,
  pinLesson,
  restoreLesson,
  unknownLesson,
  unpinLesson,
} from "../reflector/curate.js";
import { recordReflection, type ReflectionRequest } from "../reflector/reflection.js";
import {
  nourish,
  searchLessons,
  type LessonSearchOptions,
  type Nourishment,
} from "../reflector/search.js";
import { type Lesson, lessonSchema } from "../reflector/state.js";
import { reflectorStatus, type ReflectorStatus } from "../reflector/status.js";
import { readLedger } from "./ledger.js";
import { moduleAccess } from "./module-access.js";
import type { Effect, Runtime } from "./runtime.js";
import { callHost } from "./timing.js";

/** `mind.lessons`: what the agent has learned from its own mistakes. All scopes share it. */
export interface Lessons {
  /** The lessons that match a query in English or Chinese, best first. A blank one matches all. */
  search(query: string, options?: LessonSearchOptions): Promise<Lesson[]>;
  /** The best few lessons to read before starting a task. */
  nourish(task: string): Promise<Nourishment>;
  /** How many lessons there are, and how they have done. */
  status(): Promise<ReflectorStatus>;
  /** Merges lessons that say the same. With `dryRun` it only says what it would merge. */
  compact(options?: { readonly dryRun?: boolean }): Promise<readonly LessonMerge[]>;
  /** Keeps a lesson from being archived or merged away. */
  pin(id: string): Promise<Outcome>;
  /** Undoes `pin`. */
  unpin(id: string): Promise<Outcome>;
  /** Takes a lesson out of use. Nothing is deleted. */
  archive(id: string): Promise<Outcome>;
  /** Puts an archived lesson back exactly as it was, from the ledger if it has left the state. */
  restore(id: string): Promise<Outcome>;
}

/** An effect that keeps lessons somewhere that the user can change. */
export interface LessonEffect extends Effect {
  /** Brings in those changes. */
  refreshLessons?(): Promise<void>;
}

/** Call it before lessons are handed out, so that one whose folder was deleted is not among them. */
export function refreshLessons(runtime: Runtime): Promise<void> {
  return runtime.runEffects((effect: LessonEffect) => effect.refreshLessons?.());
}

const REFLECT_TIMEOUT_MS = 30 * SECOND_MS;

/** Lets the host's `reflect` improve a new lesson. If it fails, the default text stands. */
export async function reflectOn(runtime: Runtime, request: ReflectionRequest): Promise<void> {
  const { reflect } = runtime.options;
  if (!reflect) return;
  try {
    const answer = await callHost(REFLECT_TIMEOUT_MS, (signal) =>
      reflect({ ...structuredClone(request), signal }),
    );
    await runtime.store.update((step) =>
      step.run("lessons", recordReflection, { id: request.lesson.id, answer }),
    );
  } catch (fault) {
    runtime.listeners.reportFault("reflect", fault);
  }
}

async function lastEviction(runtime: Runtime, id: string): Promise<MindEvent | undefined> {
  let last: MindEvent | undefined;
  for await (const entry of readLedger(runtime.storage, undefined)) {
    if (entry.type === "lesson.evicted" && entry.lessonId === id) last = entry;
  }
  return last;
}

/** A lesson by its id, from the ledger if it has left the state. */
export async function findLesson(
  runtime: Runtime,
  id: string,
): Promise<Outcome<{ lesson: Lesson }>> {
  await refreshLessons(runtime);
  const { query } = moduleAccess(runtime, "reflector", "lessons");
  const lesson =
    (await query(({ lessons }) => lessons.find((held) => held.id === id))) ??
    lessonSchema.safeParse((await lastEviction(runtime, id))?.lesson).data;
  return lesson ? { ...OK, lesson } : unknownLesson(id);
}

export function lessonsOf(runtime: Runtime): Lessons {
  const { query, apply } = moduleAccess(runtime, "reflector", "lessons");
  const refreshed = <Result>(then: () => Promise<Result>) => refreshLessons(runtime).then(then);
  return {
    search: (text, options) =>
      refreshed(() => query((state) => searchLessons(state, text, options))),
    nourish: (task) => refreshed(() => query((state, context) => nourish(state, task, context))),
    status: () => query(reflectorStatus),
    compact: (options = {}) => refreshed(() => apply(compactLessons, options)),
    pin: (id) => refreshed(() => apply(pinLesson, { id })),
    unpin: (id) => apply(unpinLesson, { id }),
    archive: (id) => apply(archiveLesson, { id }),
    async restore(id) {
      const restored = await refreshed(() => apply(restoreLesson, { id }));
      if (restored.ok || restored.code !== "unknown_lesson") return restored;
      return apply(restoreLesson, { id, evicted: await lastEviction(runtime, id) });
    },
  };
}
