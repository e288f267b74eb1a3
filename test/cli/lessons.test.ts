import { openMind } from "conatus/node";
import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { conatus } from "../support/cli.js";
import { filesUnder, scratchFolder } from "../support/scratch.js";

const ERRORS = [
  ["read_file", "ENOENT: no such file or directory, open 'notes.md'"],
  ["order", "The order was already shipped to the customer today"],
  ["order", "The order was already shipped to the customer yesterday"],
];

async function setUp(lessons = {}) {
  const folder = scratchFolder({ "conatus.config.json": JSON.stringify({ lessons }) });
  const mind = openMind(folder);
  for (const [tool, error] of ERRORS.flatMap((it) => [it, it]))
    await mind.afterTool({ tool, input: {} }, { ok: false, error });
  const [{ id }] = await mind.lessons.search("read_file");
  return { folder, id, run: (...args) => conatus(folder, ["lessons", ...args]) };
}

describe("conatus lessons", () => {
  it("lists, searches, shows and nourishes without writing", async () => {
    const { folder, id, run } = await setUp();
    const before = filesUnder(folder);
    const [list, search, show, nourish] = await Promise.all([
      run(),
      run("search", "文件", "不存在", "--json"),
      run("show", id),
      run("nourish", "read", "the", "notes"),
    ]);
    expect(list.stdout.trim().split("\n")).toHaveLength(4);
    expect(list.stdout).toMatch(new RegExp(`${id} +active +0 of 0 +"ENOENT`));
    expect(search.json).toMatchObject([{ id }]);
    expect(show.stdout).toMatch(/Fix: Check the working directory[^]*Status: active/);
    expect(nourish.stdout.match(/^Lesson \S+/gm)).toEqual([`Lesson ${id}:`]);
    expect(filesUnder(folder)).toEqual(before);
  });

  it("shows tags as they are, but escapes them in text for a prompt", async () => {
    const { folder, run } = await setUp();
    const mind = openMind(folder);
    const error = "SyntaxError: unexpected <html> in the reply";
    for (const tool of ["fetch", "fetch"]) await mind.afterTool({ tool }, { ok: false, error });
    const [{ id }] = await mind.lessons.search("fetch");
    const [list, show, nourish] = await Promise.all([run(), run("show", id), run("nourish")]);
    for (const { stdout } of [list, show]) expect(stdout).toContain(`"${error}"`);
    expect(nourish.stdout).toContain("unexpected \\u003chtml>");
  });

  it("compacts, after a dry run that changes nothing", async () => {
    const { folder, run } = await setUp();
    const before = filesUnder(folder);
    expect((await run("compact", "--dry-run")).stdout).toMatch(/^Would merge \S+ into \S+\n$/);
    expect(filesUnder(folder)).toEqual(before);
    expect((await run("compact", "--json")).json.merges).toHaveLength(1);
    expect((await run("list", "--all")).stdout).toContain(" merged ");
  });

  it("pins, archives and restores, also through the ledger", async () => {
    const { id, run } = await setUp({ maxArchived: 0 });
    await run("pin", id);
    expect(await run("archive", id)).toMatchObject({
      code: 3,
      stdout: expect.stringContaining("lesson_pinned"),
    });
    await run("unpin", id);
    expect((await run("archive", id)).stdout).toBe(`Archived ${id}.\n`);
    expect((await run("show", id, "--json")).json.lesson.archived.reason).toBe("requested");
    expect((await run("restore", id)).stdout).toBe(`Restored ${id}.\n`);
  });

  it("says so when there is nothing, and leaves the folder empty", async () => {
    const folder = scratchFolder();
    const [list, show] = await Promise.all(
      [["list"], ["show", "nope"]].map((args) => conatus(folder, ["lessons", ...args])),
    );
    expect(list).toMatchObject({ code: 0, stdout: "There are no lessons in use.\n" });
    expect(show).toMatchObject({ code: 3, stdout: expect.stringContaining("unknown_lesson") });
    expect(readdirSync(folder)).toEqual([]);
  });
});
