import { describe, expect, test } from "vitest";
import { createTestMind, fakeClock, memoryWorkspace } from "conatus/testing";

describe("createTestMind", () => {
  test("starts with the needs and goals that it is given", async () => {
    const { mind } = createTestMind({
      needs: { security: 0.5 },
      goals: [{ id: "app", title: "Ship the app" }],
    });
    const { actions } = await mind.beat();
    expect(actions[0].need).toBe("security");
    expect(actions.map(({ goal }) => goal)).toContain("app");
  });

  test("a pending task blocks until a new file proves it", async () => {
    const { mind, workspace } = createTestMind({ pending: [{ title: "Write the audit" }] });
    const evidence = { kind: "file_created", path: "audit.md" };
    expect(await mind.beat()).toMatchObject({ status: "blocked", actions: [{ id: "a-1" }] });
    expect(await mind.complete("a-1", { evidence })).toMatchObject({ code: "file_missing" });
    workspace.write("audit.md", "All is well.");
    expect(await mind.complete("a-1", { evidence })).toEqual({ ok: true });
  });

  test("makes the same choices on every run", async () => {
    const run = async () => {
      const { mind, clock } = createTestMind();
      clock.advance(86_400_000);
      return mind.beat();
    };
    expect(await run()).toEqual(await run());
  });

  test("names a need or a level that cannot be", () => {
    expect(() => createTestMind({ needs: { hunger: 1 } })).toThrow(/hunger/);
    expect(() => createTestMind({ needs: { security: 4 } })).toThrow(/needs\.security/);
  });
});

test("a fake clock moves only when told to, and only to a time", () => {
  const clock = fakeClock("2026-03-01T00:00:00Z");
  clock.advance(1500);
  expect(() => clock.advance(NaN)).toThrow(/not a time/);
  expect(() => clock.set("soon")).toThrow(/not a time/);
  expect(clock()).toBe(Date.UTC(2026, 2, 1, 0, 0, 1, 500));
});

describe("memoryWorkspace", () => {
  test("tells what is at a path", async () => {
    const workspace = memoryWorkspace({ "notes/a.md": "text", "blank.md": " \n" });
    const paths = ["notes/a.md", "/workspace/blank.md", "notes", "b.md", "../etc"];
    const facts = await Promise.all(paths.map((path) => workspace.inspect(path)));
    expect(facts.map(({ status }) => status)).toEqual([
      "content",
      "blank",
      "not_a_file",
      "missing",
      "outside",
    ]);
  });

  test("tells what has changed, and forgets what is removed", async () => {
    const workspace = memoryWorkspace({ "old.md": "old" });
    const since = workspace.now();
    workspace.write("new.md", "new");
    expect((await workspace.changedSince(since, ["."])).paths).toEqual(["new.md"]);
    workspace.remove("new.md");
    expect([workspace.read("old.md"), workspace.read("new.md")]).toEqual(["old", undefined]);
  });
});
