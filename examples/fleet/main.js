import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { INTERVAL_MS, mindOf, pool, storage } from "./fleet.js";

const { values } = parseArgs({
  options: { minds: { type: "string", default: "1000" }, rounds: { type: "string", default: "3" } },
});
const [minds, rounds] = [Number(values.minds), Number(values.rounds)];
if (![minds, rounds].every((count) => Number.isInteger(count) && count > 0)) {
  console.error("--minds and --rounds take whole numbers above 0.");
  process.exit(2);
}

const run = randomUUID();
const ids = Array.from({ length: minds }, (_, index) => `${run}/agent-${index}`);
const start = Date.now();
const times = Array.from({ length: rounds }, (_, round) => start + round * INTERVAL_MS);

const workers = [1, 2].map(() => fork(new URL("worker.js", import.meta.url)));
for (const worker of workers) worker.on("exit", (code) => code === 0 || process.exit(1));
const tellAll = (message) =>
  Promise.all(
    workers.map(async (worker) => {
      worker.send(message);
      return (await once(worker, "message"))[0];
    }),
  );

// An empty round, so that the workers' start-up is not timed.
await tellAll({ ids: [] });
const told = new Map(ids.map((id) => [id, []]));
const shares = workers.map(() => 0);
const timer = performance.now();
for (const at of times) {
  for (const [worker, won] of (await tellAll({ ids, at })).entries()) {
    shares[worker] += won.length;
    for (const { id, ...beat } of won) told.get(id).push(beat);
  }
}
const seconds = (performance.now() - timer) / 1000;
for (const worker of workers) worker.disconnect();

let actions = 0;
for (const [id, beats] of told) {
  const recorded = [];
  for await (const { type, at, actions = [] } of mindOf(id).ledger()) {
    if (type.startsWith("beat.")) recorded.push({ at, actions });
  }
  assert.deepEqual(
    beats.map(({ at }) => at),
    times,
    `${id} missed a beat, or had one twice`,
  );
  assert.deepEqual(recorded, beats, `the ledger of ${id} differs from what the workers were told`);
  actions += beats.flatMap((beat) => beat.actions).length;
  await storage.delete(id);
}
await pool.end();

const beats = shares[0] + shares[1];
console.log(`${minds} minds had ${beats} beats, each proposed once, with ${actions} actions.`);
console.log(
  `The workers won ${shares.join(" and ")}, at ${Math.round(beats / seconds)} beats a second.`,
);
