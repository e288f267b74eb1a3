import type { Step } from "../mind/step.js";
import type { Effect, Runtime } from "../runtime/runtime.js";

/** Past this, others are committing all the time, and the last of them will leave the file right. */
const MAX_REWRITES = 3;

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
        let [step, version] = [committed, committed.version];
        for (let rewrites = 0; rewrites <= MAX_REWRITES; rewrites++) {
          await write(step);
          const commitsBefore = commits;
          step = await runtime.store.read();
          if (step.version - 1 === version && commits === commitsBefore) return;
          version = step.version - 1;
        }
      } finally {
        writing = false;
      }
    },
  };
}
