import type { Step } from "../mind/step.js";
import { switchOffLessons } from "../reflector/curate.js";
import type { Lesson } from "../reflector/state.js";
import type { LessonEffect } from "../runtime/lessons.js";
import type { Runtime } from "../runtime/runtime.js";
import { hasMissingSkills, syncSkills } from "./skills/sync-skills.js";
import { viewEffect } from "./views.js";

/** Reached only if the folder stays unwritable. */
const MAX_EVICTED = 2000;

/** Keeps a SKILL.md for each active lesson, and switches off those whose folders the user deleted. */
export function skillsEffect(runtime: Runtime, skillsDir: string): LessonEffect {
  const { id, store, settings } = runtime;
  const folder = { skillsDir, mind: id, tag: settings.tag };
  /** A lesson can leave the state in the commit that archives it, and its file has yet to go. */
  let evicted: readonly Lesson[] = [];

  async function sync({ state }: Step): Promise<void> {
    const gone = evicted;
    if (state.lessons.lessons.length + gone.length === 0) return;
    const lessons = async () => [...gone, ...(await store.read()).state.lessons.lessons];
    const { deleted } = await syncSkills({ ...folder, lessons });
    evicted = evicted.filter((lesson) => !gone.includes(lesson));
    if (deleted.length > 0)
      await store.update((step) => step.run("lessons", switchOffLessons, { ids: deleted }));
  }

  const view = viewEffect(runtime, "the lesson files", sync);
  return {
    name: view.name,
    async afterCommit(step) {
      for (const { type, lesson } of step.events)
        if (type === "lesson.evicted") evicted = [...evicted, lesson as Lesson].slice(-MAX_EVICTED);
      await view.afterCommit?.(step);
    },
    async refreshLessons() {
      if (hasMissingSkills(folder)) await sync(await store.read({ retryForMs: 0 }));
    },
  };
}
