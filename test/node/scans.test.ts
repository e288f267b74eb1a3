import { fileWorkspace, openMind } from "conatus/node";
import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { entriesOf, satisfactionOf } from "../support/minds.js";
import { scratchFolder, writeInto } from "../support/scratch.js";

test("reading and listing stay inside the workspace and their bounds", async () => {
  const root = scratchFolder({
    "a/b.md": "first line\nlast",
    ".git/x": "x",
    "node_modules/y": "y",
  });
  symlinkSync(scratchFolder({ "note.md": "outside" }), join(root, "memory"));
  const workspace = fileWorkspace(root);
  expect(await workspace.readText("memory/note.md", 100)).toBeUndefined();
  expect(await workspace.readText("a/b.md", 8)).toBe("last");
  expect(await workspace.changedSince(0, [".", "memory"])).toEqual({
    paths: ["a/b.md"],
    truncated: false,
  });
  expect((await workspace.changedSince(Date.now() + 5000, ["."])).paths).toEqual([]);
});

test(
  "in a crowded workspace a scan reads two notes, and a walk stops at 10,000 entries",
  { timeout: 60_000 },
  async () => {
    const root = scratchFolder({ "memory/2026-01-05.md": "A breach.", "memory/deep/0": "x" });
    for (let name = 1; name <= 10_000; name++)
      linkSync(join(root, "memory/deep/0"), join(root, `memory/deep/${name}`));
    const workspace = fileWorkspace(root);
    const [reads, walks] = [vi.spyOn(workspace, "readText"), vi.spyOn(workspace, "changedSince")];
    const mind = openMind(root, { workspace, clock: () => Date.UTC(2026, 0, 5, 12) });
    await mind.beat();
    expect(await satisfactionOf(mind, "security")).toBe(1.5);
    expect(reads.mock.calls.map(([path]) => path)).toEqual([
      "memory/2026-01-04.md",
      "memory/2026-01-05.md",
    ]);
    expect(walks).not.toHaveBeenCalled();

    const { paths, truncated } = await workspace.changedSince(0, ["memory"]);
    expect(truncated).toBe(true);
    expect(paths).toHaveLength(9999);
    expect(paths).toContain("memory/2026-01-05.md");
  },
);

test("the views that conatus writes fire no trigger, and are no news at a boot", async () => {
  const root = scratchFolder();
  // With its clock at 0, every file counts as changed.
  const workspace = { ...fileWorkspace(root), now: () => 0 };
  const triggers = { anything: { paths: ["."] } };
  const config = { needs: { catalog: { understanding: { triggers } } } };
  const mind = openMind(root, { workspace, config });
  const cycle = async () => {
    for (const { id } of (await mind.beat()).actions) await mind.gate.cancel(id);
    return (await entriesOf(mind, "trigger.fired")).length;
  };
  await mind.goals.add({ id: "book", title: "Write the book" });
  await mind.continuity.freeze({ notes: "Begun." });
  expect([await cycle(), await cycle()]).toEqual([0, 0]);

  writeInto(root, "memory/idea.md", "An idea.");
  expect(await cycle()).toBe(1);
  expect((await mind.continuity.boot()).reality.files.paths).toEqual(["memory/idea.md"]);
});
