// Runs a parent, lets it crash, runs it again, and checks that no result was lost or doubled.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openMind } from "conatus/node";

const folder = mkdtempSync(join(tmpdir(), "conatus-subagents-"));
mkdirSync(join(folder, "handled"));
// Every process reads this file. The deadline ends any child that a failed run leaves behind.
const config = { subagents: { maxRunMs: 45_000 } };
writeFileSync(join(folder, "conatus.config.json"), JSON.stringify(config));

const runParent = (run) => once(fork(new URL("parent.js", import.meta.url), [folder, run]), "exit");

try {
  const [firstExit] = await runParent("first");
  assert.notEqual(firstExit, 0, "the first parent should crash");
  const [secondExit] = await runParent("second");
  assert.equal(secondExit, 0, "the second parent should finish");

  const handled = readdirSync(join(folder, "handled")).map((name) =>
    JSON.parse(readFileSync(join(folder, "handled", name), "utf8")),
  );
  const outcomes = handled.map(({ agent, kind, reason }) => [agent, kind, reason].join(" ").trim());
  assert.deepEqual(outcomes.sort(), [
    "builder abort tool_failures",
    "crawler lost silent",
    "planner complete",
    "writer complete",
  ]);
  const resultOf = (id) => handled.find(({ agent }) => agent === id);
  assert.equal(resultOf("writer").proven, true);
  assert.deepEqual(resultOf("planner").payload.result, { region: "eu-west" });

  const mind = openMind(folder);
  const acknowledged = [];
  for await (const { type, item } of mind.ledger()) {
    if (type === "report.acknowledged") acknowledged.push(item);
  }
  assert.deepEqual(acknowledged.sort(), handled.map(({ id }) => id).sort());
  assert.deepEqual(await mind.beforeStop(), { ok: true });
  assert.deepEqual((await mind.claims.board()).claims, []);
  console.log("\nFour children, two parents, and each result handled exactly once.");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
