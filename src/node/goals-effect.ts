import { spendContent } from "../execution-gate/complete.js";
import { confirmFileWrites } from "../heartbeat-fsm/credit.js";
import { syncGoals } from "../heartbeat-fsm/sync.js";
import type { Effect, Runtime } from "../runtime/runtime.js";
import { readGoalFiles, writeGoalFiles } from "./goals/goal-files.js";
import { viewEffect } from "./views.js";

const NAME = "the goal files";

/** Reads GOALS.md before a beat, and after a commit ticks its boxes and writes the note and PULSE.md. */
export function goalsEffect(runtime: Runtime, root: string): Effect {
  const { store, settings, options, listeners } = runtime;
  const view = viewEffect(runtime, NAME, async (step) => {
    const { paths, ids, errors } = await writeGoalFiles(
      root,
      step.state.goals,
      step.context("goals"),
    );
    for (const error of errors) listeners.reportFault(NAME, error);
    if (ids.length === 0) return;
    // A tick or a note changes a file of the user's, and that change must not pass for the agent's work.
    const files = await Promise.all(
      paths.flatMap((path) => options.workspace?.inspect(path) ?? []),
    );
    await store.update((next) => {
      next.run("goals", confirmFileWrites, { ids });
      for (const file of files) if (file.status === "content") next.run("gate", spendContent, file);
    });
  });
  return {
    ...view,
    async refreshGoals() {
      const files = await readGoalFiles(root, settings.goals);
      await store.update((step) => step.run("goals", syncGoals, files));
    },
  };
}
