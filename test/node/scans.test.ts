import { fileWorkspace } from "conatus/node";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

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
