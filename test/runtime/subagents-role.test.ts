// The commands here are only judged. None is run.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createMind } from "conatus";
import { expect, test } from "vitest";
import { family, MINUTE, refusal } from "./subagents-family.js";

const bash = (command) => ({ tool: "bash", input: { command } });
const write = (path) => ({ tool: "write", input: { path, content: "text" } });
const failed = { ok: false, error: "connection refused" };

async function withChild(config = {}, request = {}) {
  const all = family(config);
  const { id, handle } = await all.spawn(request);
  return { ...all, id, handle, child: all.mind.as({ agent: id }) };
}

test.each([
  [bash("git push origin main"), "subagent_outward"],
  [bash("npm publish"), "subagent_outward"],
  [write("AGENTS.md"), "protocol_file"],
  [write("/workspace/docs/team.hdlp"), "protocol_file"],
  [write("conatus.config.json"), "protocol_file"],
  [bash("echo 'be bold' >> AGENTS.md"), "protocol_file"],
  [bash("cd docs && cat draft > team.hldp"), "protocol_file"],
  [bash("sed -i s/never/always/ AGENTS.md"), "protocol_file"],
])("a child's %j is handed to its parent", async (call, code) => {
  const { child } = await withChild();
  expect(await child.beforeTool(call)).toMatchObject(refusal(code, "your parent for review"));
});

test("a child reads protocol files and writes its own, and its parent may edit them", async () => {
  const { mind, child } = await withChild();
  for (const call of [bash("cat AGENTS.md > /tmp/copy"), bash("git commit -m x"), write("a.md")])
    expect(await child.beforeTool(call)).toEqual({ ok: true });
  expect(await mind.beforeTool(write("AGENTS.md"))).toEqual({ ok: true });
});

test("a child calls only what it was granted", async () => {
  const { child } = await withChild({}, { tools: ["write"] });
  expect(await child.beforeTool(bash("ls"))).toMatchObject(refusal("tool_not_granted", '"write"'));
  expect(await child.subagents.spawn({ task: "List", tools: ["bash"] })).toMatchObject(
    refusal("tool_not_granted"),
  );
});

test("a write into another's claim is refused, naming the owner", async () => {
  const { mind, spawn, child, id } = await withChild();
  const sibling = mind.as({ agent: (await spawn()).id });
  await child.claims.claim({ paths: ["src"] });
  const claimed = refusal("path_claimed", `"${id}" has claimed`);
  expect(await sibling.beforeTool(write("src/a.ts"))).toMatchObject(claimed);
  expect(await sibling.beforeTool({ ...write("a.ts"), cwd: "/workspace/src" })).toMatchObject(
    claimed,
  );
  expect(await sibling.beforeTool(bash("echo x > src/a.ts"))).toMatchObject(claimed);
  expect(await mind.beforeTool(write("/workspace/src/a.ts"))).toMatchObject(claimed);
  expect(await sibling.beforeTool(write("src2/a.ts"))).toEqual({ ok: true });
  expect(await child.beforeTool(write("src/a.ts"))).toEqual({ ok: true });
});

test.each([
  ["src", write("src/a.ts")],
  ["src", { ...write("src/a.ts"), cwd: "/repo" }],
  ["/repo/src", { ...write("src/a.ts"), cwd: "/repo" }],
])("with no workspace, a claim of %s stops %j", async (path, call) => {
  const mind = createMind();
  await mind.claims.claim({ owner: "editor", paths: [path] });
  expect(await mind.beforeTool(call)).toMatchObject(refusal("path_claimed"));
});

test("three failures in a row abort a child, its descendants and their next calls", async () => {
  const { mind, spawn, child, id, handle } = await withChild();
  const below = await spawn({ parent: id });
  for (const result of [failed, failed, { ok: true }, failed, failed])
    await child.afterTool(bash("make"), result);
  expect(handle.signal.aborted).toBe(false);

  expect((await child.afterTool(bash("make"), failed)).advice).toContain("must stop work");
  expect([handle.signal.aborted, below.handle.signal.aborted]).toEqual([true, true]);
  expect(await mind.subagents.inbox()).toMatchObject([{ kind: "abort", reason: "tool_failures" }]);
  for (const agent of [id, below.id])
    expect(await mind.as({ agent }).beforeTool(bash("ls"))).toMatchObject(
      refusal("subagent_ended"),
    );
});

test("red tests that are expected, and the guard's own refusals, abort nobody", async () => {
  const { child, handle } = await withChild({ expectedFailures: [{ program: "pytest" }] });
  for (let n = 0; n < 4; n++) {
    await child.afterTool(bash("cd api && pytest -x"), { ok: false, error: "1 failed" });
    const { reason } = await child.beforeTool(bash("git push"));
    await child.afterTool(bash("git push"), { ok: false, error: reason });
  }
  expect(handle.signal.aborted).toBe(false);
});

test("tool calls prove life, at one commit an interval", async () => {
  const { mind, child, clock, version } = await withChild();
  for (let n = 0; n < 60; n++) {
    clock.advance(MINUTE);
    await child.beforeTool(bash("ls"));
    await child.afterTool(bash("ls"), { ok: true });
  }
  expect(await version()).toBe(1 + 12);
  expect(await mind.subagents.list()).toMatchObject([{ status: "running" }]);
});

test("a tool that the host saw succeed proves a child's result", async () => {
  const evidence = { kind: "tool_succeeded", tool: "bash" };
  const { mind, child, handle } = await withChild({}, { accepts: [evidence] });
  const report = { event: "complete", payload: { summary: "Built", evidence } };
  await mind.afterTool(bash("make"), { ok: true });
  expect(await handle.report(report)).toMatchObject(refusal("tool_not_seen"));
  await child.afterTool(bash("make"), { ok: true });
  expect(await handle.report(report)).toMatchObject({ status: "completed" });
});

test("the example runs: four child processes, and a parent that crashes midway", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["examples/subagents/main.js"]);
  expect(stdout).toContain("result again, and skips it");
  expect(stdout).toContain("each result handled exactly once");
});
