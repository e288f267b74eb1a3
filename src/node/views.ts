import type { Step } from "../mind/step.js";
import type { Effect, Runtime } from "../runtime/runtime.js";

/** Another process that keeps committing writes the files too, and its last write will be right. */
const MAX_REWRITES_FOR_OTHERS = 3;
/** Commits of this process leave the writing to the run under way, whose caller must return some time. */
const MAX_REWRITES = 100;

/**
 * Keeps files in line with the state. `write` runs after each commit of this process, one run at a
 * time, and again if another writer has moved the version meanwhile. It may update the mind.
 */
export function viewEffect(
  runtime: Runtime,
  name: string,
  write: (step: Step) => Promise<void>,
): Effect {
  let writing = false;
  let commits = 0;
  return {
    name,
    async afterCommit(committed) {
      commits++;
      if (writing) return;
      writing = true;
      try {
        let [step, version, forOthers] = [committed, committed.version, 0];
        for (let rewrites = 0; rewrites <= MAX_REWRITES; rewrites++) {
          const commitsBefore = commits;
          await write(step);
          step = await runtime.store.read();
          const moved = step.version - 1 !== version;
          if (commits === commitsBefore && (!moved || ++forOthers > MAX_REWRITES_FOR_OTHERS))
            return;
          version = step.version - 1;
        }
      } finally {
        writing = false;
      }
    },
  };
}
