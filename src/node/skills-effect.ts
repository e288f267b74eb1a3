import { switchOffLessons } from "../reflector/curate.js";
import type { Effect, Runtime } from "../runtime/runtime.js";
import { syncSkills } from "./skills/sync-skills.js";
import { viewEffect } from "./views.js";

/** Keeps a SKILL.md for each active lesson, and switches off those whose folders the user deleted. */
export function skillsEffect(runtime: Runtime, skillsDir: string): Effect {
  const { id, store, settings } = runtime;
  const lessons = async () => (await store.read()).state.lessons.lessons;
  return viewEffect(runtime, "the lesson files", async ({ state }) => {
    if (state.lessons.lessons.length === 0) return;
    const { deleted } = await syncSkills({ skillsDir, mind: id, tag: settings.tag, lessons });
    if (deleted.length > 0)
      await store.update((step) => step.run("lessons", switchOffLessons, { ids: deleted }));
  });
}
