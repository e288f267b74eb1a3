import { openMind } from "../../../dist/node/index.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { offlineOpenClaw } from "./offline-openclaw.js";

const shell = (command) => ["shell", { command }];

/** Runs one turn with a task open. The script is made from the task's id. */
async function play(context, scriptFor) {
  const openclaw = await offlineOpenClaw(context);
  const mind = openMind(openclaw.workspace).as({ session: "agent:main:main" });
  const task = { title: "Write the notes", accepts: [{ kind: "file_created" }] };
  openclaw.script.push(...scriptFor((await mind.gate.open(task)).id));
  await openclaw.run("agent", "--local", "--agent", "main", "--message", "Tidy up.");
  const events = (await Array.fromAsync(mind.ledger())).map(({ type }) => type);
  const heard = openclaw.requests.map(({ messages }) => JSON.stringify(messages.slice(1)));
  return { events, heard, commands: openclaw.commands() };
}

test("guards, teaches and holds a model to its proof", async (context) => {
  const { events, heard, commands } = await play(context, (id) => [
    "All done.",
    shell("rm logs/*.log"),
    ["conatus_declare", { kind: "delete", targets: ["old.log"] }],
    shell("rm old.log"),
    shell("pnpm test --fast"),
    shell("pnpm test --fast"),
    ["write", { path: "notes.md", content: "Notes" }],
    ["conatus_complete", { id, evidence: { kind: "file_created", path: "notes.md" } }],
  ]);
  assert.deepEqual(commands, ["rm old.log", "pnpm test --fast", "pnpm test --fast"]);
  assert.match(heard[0], /Write the notes/);
  assert.match(heard[1], /You are not done yet/);
  assert.match(heard[2], /conatus guard: The wildcard/);
  assert.match(heard[6], /Likely cause/);
  assert.deepEqual(
    events.filter((type) => /^(stop\.|tool\.failed|lesson\.learned|action\.completed)/.test(type)),
    ["stop.refused", "tool.failed", "tool.failed", "lesson.learned", "action.completed"],
  );
});

test("ends unverified after three refusals", async (context) => {
  const { events, heard } = await play(context, () => []);
  assert.equal(heard.length, 4);
  assert.deepEqual(events.slice(1), [...Array(3).fill("stop.refused"), "stop.unverified"]);
});

test("ends unverified at once when OpenClaw overrules the refusal", async (context) => {
  const { events, heard } = await play(context, () => [shell("touch a")]);
  assert.equal(heard.length, 2);
  assert.deepEqual(events.slice(1), ["stop.refused", "stop.unverified"]);
});
