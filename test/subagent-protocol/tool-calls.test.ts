import { describe, expect, test } from "vitest";
import { refusal, Supervisor } from "./supervisor.js";

describe("a child's role", () => {
  test("bars a push, also for an agent that was never spawned, but not for the main agent", () => {
    const host = new Supervisor();
    for (const agent of [host.spawn(), "never-spawned"]) {
      expect(host.check(agent, { writes: ["/app/notes.md"] })).toEqual({ ok: true });
      expect(host.check(agent, { outward: true })).toEqual(
        refusal("subagent_outward", "your parent"),
      );
    }
    expect(host.check("main", { outward: true, writes: ["AGENTS.md"] })).toEqual({ ok: true });
  });

  test.each([
    ["/app/AGENTS.md", true],
    ["/app/docs/../agents.MD", true],
    ["C:\\app\\rules\\core.hldp", true],
    ["core.hdlp", true],
    ["/app/conatus.config.json", true],
    ["/app/AGENTS.md.bak", false],
    ["/app/MY-AGENTS.md", false],
    ["/app/hdlp", false],
  ])("%s is a protocol file: %s", (path, isProtocol) => {
    const host = new Supervisor();
    expect(host.check(host.spawn(), { writes: ["/tmp/a", path] })).toEqual(
      isProtocol ? refusal("protocol_file", "for review") : { ok: true },
    );
  });

  test.each([
    ["rules", "/app/rules/a/b.md", false],
    ["rules/*.md", "/app/rules/b.md", false],
    ["rules/*.md", "/app/rules/a/b.md", true],
    ["rules/**/*.md", "/app/rules/a/b.md", false],
    ["rules/**/*.md", "/app/other/b.md", true],
    ["a*a", "/app/a", true],
    ["(x).md", "/app/x.md", true],
  ])("the pattern %s leaves %s open: %s", (pattern, path, ok) => {
    const host = new Supervisor({ protocolFiles: [pattern] });
    expect(host.check(host.spawn(), { writes: [path] }).ok).toBe(ok);
  });

  test("holds it to its grant, which is never more than its parent's", () => {
    const host = new Supervisor();
    const parent = host.spawn({ tools: ["read", "mcp__docs__*"] });
    expect(host.check(parent, { tool: "mcp__docs__search" }).ok).toBe(true);
    expect(host.check(parent)).toEqual(refusal("tool_not_granted", '"read"'));
    for (const tool of ["bash", "*", "mcp__*"]) {
      expect(host.trySpawn({ parent, tools: [tool] })).toEqual(refusal("tool_not_granted", tool));
    }
    expect(host.check(host.spawn({ parent }))).toEqual(refusal("tool_not_granted"));
    expect(host.check(host.spawn({ parent, tools: [] }), { tool: "read" }).ok).toBe(false);
  });

  test("ends its calls when its budget is spent", () => {
    const host = new Supervisor();
    const id = host.spawn({ budget: { turns: 2 } });
    host.send(id, "progress", { used: { turns: 2 } });
    expect(host.check(id)).toEqual(refusal("budget_exhausted", "partial result"));
  });
});

describe("failures", () => {
  test("three in a row abort the child and tell the parent; a success resets the count", () => {
    const host = new Supervisor();
    const id = host.spawn();
    for (const ok of [false, false, true, false, false]) expect(host.called(id, ok).ok).toBe(true);
    expect(host.called(id, false, { summary: "ENOENT a.log" })).toEqual(
      refusal("subagent_ended", "tool_failures"),
    );
    expect(host.inbox()).toMatchObject([
      { kind: "abort", reason: "tool_failures", summary: expect.stringContaining("ENOENT a.log") },
    ]);
    host.send(id, "abort", { reason: "tool_failures", summary: "Got this far", partial: [1] });
    expect(host.inbox()[1]).toMatchObject({ late: true, payload: { partial: [1] } });
  });

  test("an expected one neither counts nor resets", () => {
    const host = new Supervisor({
      expectedFailures: [{ program: "pytest", summaryIncludes: "FAILED" }],
    });
    const id = host.spawn();
    host.called(id, false, { program: "pytest", summary: "command not found" });
    host.called(id, false, { program: "npm", summary: "2 failed" });
    for (let n = 0; n < 5; n++) host.called(id, false, { program: "pytest", summary: "2 failed" });
    expect(host.child(id).status).toBe("running");
    host.called(id, false);
    expect(host.child(id).status).toBe("aborted");
  });

  test("those of other agents change nothing", () => {
    const host = new Supervisor();
    for (const agent of ["main", "never-spawned"]) {
      for (let n = 0; n < 4; n++) expect(host.called(agent, false)).toEqual({ ok: true });
    }
    expect(host.commits).toBe(0);
  });
});
