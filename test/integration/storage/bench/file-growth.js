// What a long history costs the file store: the time to load, copies of the state on disk, and the
// memory held while the whole ledger is read.
//   node --expose-gc bench/file-growth.js [commits = 100000]
import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createMind } from "../../../../dist/index.js";
import { fileStorage } from "../../../../dist/storage/file/index.js";
import { inScratchFolder, median, stateAt, timeMs } from "./measure.js";

const SIZES = [1_000, Number(process.argv[2] ?? 100_000)];
const LOADS = 1_000;

async function grow(dir, commits) {
  const storage = fileStorage(dir);
  for (let step = 0; step < commits; step++) {
    await storage.commit("mind", {
      expectedVersion: step,
      commitId: randomUUID(),
      state: JSON.stringify(stateAt(step)),
      entries: [JSON.stringify({ at: Date.now(), type: "step.taken", tag: "bench", step })],
    });
  }
}

function heldBytes() {
  // Twice, because buffers are released after the collection that finds them dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** The memory in use after each quarter of the ledger. */
async function readWholeLedger(dir, commits) {
  const entries = createMind({ id: "mind", storage: fileStorage(dir) }).ledger();
  const heldMb = [];
  let records = 0;
  for await (const { step } of entries) {
    if (step !== records++) throw new Error(`The ledger has a gap before step ${step}.`);
    if (records % Math.floor(commits / 4) === 0) heldMb.push((heldBytes() / 1e6).toFixed(1));
  }
  return { records, heldMb };
}

await inScratchFolder(async (folder) => {
  const stores = [];
  for (const commits of SIZES) {
    const dir = join(folder, `store-${stores.length}`);
    stores.push({ commits, dir, growMs: await timeMs(() => grow(dir, commits)), loadsMs: [] });
  }
  // In turns, so that noise falls on both alike, and on a new handle, as a new process would.
  for (let load = 0; load < LOADS; load++) {
    for (const { dir, loadsMs } of stores)
      loadsMs.push(await timeMs(() => fileStorage(dir).load("mind")));
  }
  const rows = {};
  for (const { commits, dir, growMs, loadsMs } of stores) {
    const paths = readdirSync(dir, { recursive: true });
    const bytes = paths.reduce((sum, path) => sum + statSync(join(dir, path)).size, 0);
    const { records, heldMb } = await readWholeLedger(dir, commits);
    rows[`${commits} commits`] = {
      "commits/s": Math.round((commits * 1000) / growMs),
      "load ms": Number(median(loadsMs).toFixed(3)),
      "states on disk": paths.filter((path) => /commits.\d+$/.test(path)).length,
      "MB on disk": Number((bytes / 1e6).toFixed(1)),
      "records read": records,
      "MB in use, by quarter": heldMb.join(" "),
    };
  }
  console.table(rows);
});
