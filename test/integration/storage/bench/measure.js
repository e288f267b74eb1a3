import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timeMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "conatus-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** About 10 KB as JSON. Every part differs from step to step, so no page of it can go unwritten. */
export function stateAt(step) {
  return {
    step,
    items: Array.from({ length: 100 }, (_, index) => ({
      id: `item-${index}`,
      level: (step + index) % 97,
      note: "a line of text about as long as the title of an action would be",
    })),
  };
}
