// What a long history costs the file store: the time to load, copies of the state on disk, and the
// memory held while the whole ledger is read.
//   node --expose-gc bench/file-growth.js [commits = 100000]
import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileStorage } from "../../../../dist/storage/file/index.js";
import { inScratchFolder, median, stateAt, timeMs } from "./measure.js";

const SIZES = [1_000, Number(process.argv[2] ?? 100_000)];
const LOADS = 1_000;
const PAGE = 100;

async function grow(dir, commits) {
  const storage = fileStorage(dir);
  for (let step = 0; step < commits; step++) {
    await storage.commit("mind", {
      expectedVersion: step,
      commitId: randomUUID(),
      state: JSON.stringify(stateAt(step)),
      entries: [JSON.stringify({ at: Date.now(), type: "step.taken", step })],
    });
  }
}

function heldBytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

async function readWholeLedger(dir) {
  const storage = fileStorage(dir);
  const before = heldBytes();
  let [records, peakBytes] = [0, 0];
  for (;;) {
    const page = await storage.readLedger("mind", { afterVersion: records, limit: PAGE });
    if (records % 1_000 === 0) peakBytes = Math.max(peakBytes, heldBytes() - before);
    if (page.length === 0) return { records, peakBytes };
    records += page.length;
  }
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
    const { records, peakBytes } = await readWholeLedger(dir);
    rows[`${commits} commits`] = {
      "commits/s": Math.round((commits * 1000) / growMs),
      "load ms": Number(median(loadsMs).toFixed(3)),
      "states on disk": paths.filter((path) => /commits.\d+$/.test(path)).length,
      "MB on disk": Number((bytes / 1e6).toFixed(1)),
      "records read": records,
      "kB held while reading": Math.round(peakBytes / 1e3),
    };
  }
  console.table(rows);
});
