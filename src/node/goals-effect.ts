import { spendContent, takesProof } from "../execution-gate/complete.js";
import type { FileFacts } from "../execution-gate/evidence.js";
import { judgeFile } from "../execution-gate/judge-file.js";
import { confirmFileWrites } from "../heartbeat-fsm/credit.js";
import type { HeartbeatState } from "../heartbeat-fsm/state.js";
import { syncGoals } from "../heartbeat-fsm/sync.js";
import type { Step } from "../mind/step.js";
import type { Effect, Runtime } from "../runtime/runtime.js";
import { type BeforeWrite, hashOf } from "./goals/file-content.js";
import { hasGoalFiles, readGoalFiles, writeGoalFiles } from "./goals/goal-files.js";
import { viewEffect } from "./views.js";

const NAME = "the goal files";

/** Reads GOALS.md before a beat, and after a commit ticks its boxes and writes the note and PULSE.md. */
export function goalsEffect(runtime: Runtime, root: string): Effect {
  const { store, settings, options, listeners } = runtime;
  /** What the files are known to show. Most commits are about something else, and cost nothing here. */
  let shown: HeartbeatState | undefined;

  // Committed ahead of the write, so that neither a crash nor another process finds a gap.
  const disown: BeforeWrite = async (path, content) => {
    const before = await options.workspace?.inspect(path);
    if (before) await store.update((step) => discountWrite(step, before, hashOf(content)));
  };
  const view = viewEffect(runtime, NAME, async (step) => {
    const { goals } = step.state;
    const { ids, errors } = await writeGoalFiles(root, goals, step.context("goals"), disown);
    shown = errors.length === 0 ? goals : undefined;
    for (const error of errors) listeners.reportFault(NAME, error);
    if (ids.length > 0) await store.update((next) => next.run("goals", confirmFileWrites, { ids }));
  });
  return {
    name: NAME,
    async refreshGoals() {
      shown = undefined;
      const files = await readGoalFiles(root, settings.goals);
      await store.update((step) => step.run("goals", syncGoals, files));
    },
    async afterCommit(step) {
      const { goals } = step.state;
      if (goals !== shown && hasGoalFiles(goals)) await view.afterCommit?.(step);
    },
  };
}

/**
 * Rules out as evidence the content that the library is about to give a file. The exception is a
 * file with an edit of the agent's that is yet to be claimed, and that would prove just the same
 * actions without this write.
 */
function discountWrite(step: Step, before: FileFacts, hash: string): void {
  const { actions, spentHashes } = step.state.gate;
  const claims = actions
    .filter((action) => takesProof(action, step.context("gate")))
    .flatMap((action) =>
      (["file_created", "file_modified"] as const).map(
        (kind) => (file: FileFacts) => judgeFile(action, kind, file, spentHashes).ok,
      ),
    );
  const after = { ...before, hash, modifiedAt: Infinity };
  const unclaimed = claims.some((proves) => proves(before));
  const harmless = claims.every((proves) => proves(before) || !proves(after));
  if (!unclaimed || !harmless) step.run("gate", spendContent, { hash });
}

/** The mind as it would be with the files read now, to look at. Nothing is stored or written. */
export async function previewGoals({ store, root, settings }: Runtime): Promise<Step> {
  const step = await store.read();
  if (step.uses("heartbeat-fsm")) {
    step.run("goals", syncGoals, await readGoalFiles(root, settings.goals));
  }
  return step;
}
