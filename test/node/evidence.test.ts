import { openMind } from "conatus/node";
import { fakeClock } from "conatus/testing";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { filesUnder, scratchFolder, writeInto } from "../support/scratch.js";

async function withTask(accepts = ["file_created", "file_modified"], options = {}) {
  const folder = scratchFolder({ "old.md": "From before." });
  // Longer than the slack that coarse file clocks are given.
  await setTimeout(40);
  const mind = openMind(folder, options);
  const open = async () => (await mind.gate.open({ title: "Task", accepts })).id;
  const first = await open();
  const claim = async (path, kind = "file_created", id = first) =>
    (await mind.complete(id, { evidence: { kind, path } })).code ?? "ok";
  return { folder, mind, open, claim, at: (path) => join(folder, path) };
}

describe("a file passes", () => {
  test("written the instant after the proposal, by a relative or an absolute path", async () => {
    const { folder, open, claim, at } = await withTask();
    for (let round = 0; round < 20; round++) {
      const id = await open();
      writeInto(folder, `笔记/${round}.md`, `Work ${round}`);
      expect(
        await claim(round % 2 ? at(`笔记/${round}.md`) : `./笔记/${round}.md`, "file_created", id),
      ).toBe("ok");
    }
  });

  test.each(["2001-01-01", "2050-01-01"])(
    "whatever the mind's clock says (%s), and an old one does not",
    async (start) => {
      const { folder, claim } = await withTask(undefined, { clock: fakeClock(start) });
      writeInto(folder, "new.md", "Work");
      expect([await claim("old.md"), await claim("new.md")]).toEqual(["file_old", "ok"]);
    },
  );

  test("as modified once it has changed, through a link that stays inside", async () => {
    const { claim, at } = await withTask();
    symlinkSync("old.md", at("link.md"));
    appendFileSync(at("old.md"), "More.");
    expect(await claim("link.md", "file_modified")).toBe("ok");
  });
});

describe("the gate refuses", () => {
  test("a missing file, and leaves the action pending", async () => {
    const { mind, claim } = await withTask();
    expect([await claim("none.md"), await claim("old.md/under")]).toEqual([
      "file_missing",
      "file_missing",
    ]);
    expect(await claim("nul\0.md")).toBe("file_unreadable");
    expect(await mind.gate.list()).toHaveLength(1);
  });

  test.each([
    "",
    " \r\n\t",
    "\ufeff\u200b\u3000\0",
    " ".repeat(200_000),
    Buffer.from("\ufeff \n", "utf16le"),
  ])("a blank file (%#)", async (content) => {
    const { folder, claim } = await withTask();
    writeInto(folder, "blank.md", content);
    expect(await claim("blank.md")).toBe("file_blank");
  });

  test("an old file, also renamed or dated ahead beforehand", async () => {
    const { folder, open, claim, at } = await withTask();
    expect([await claim("old.md"), await claim("old.md", "file_modified")]).toEqual([
      "file_old",
      "file_old",
    ]);
    renameSync(at("old.md"), at("renamed.md"));
    expect(await claim("renamed.md")).toBe("file_old");
    writeInto(folder, "ahead.md", "Work");
    utimesSync(at("ahead.md"), 4e9, 4e9);
    await setTimeout(40);
    expect(await claim("ahead.md", "file_modified", await open())).toBe("file_old");
  });

  test("a touch of the file that the action names, and any other file", async () => {
    const { folder, claim, at } = await withTask([{ kind: "file_modified", path: "./old.md" }]);
    writeInto(folder, "old.md", "From before.");
    writeInto(folder, "other.md", "Work");
    expect([
      await claim("old.md", "file_modified"),
      await claim("other.md", "file_modified"),
    ]).toEqual(["file_old", "file_not_accepted"]);
    appendFileSync(at("old.md"), "More.");
    expect(await claim(at("old.md"), "file_modified")).toBe("ok");
  });

  test("a file, or a copy of it, that has proved another action", async () => {
    const { folder, open, claim, at } = await withTask();
    const second = await open();
    writeInto(folder, "work.md", "Work");
    copyFileSync(at("work.md"), at("copy.md"));
    expect(await claim("work.md")).toBe("ok");
    expect(await claim("work.md", "file_modified", second)).toBe("file_reused");
    expect(await claim("copy.md", "file_created", second)).toBe("file_reused");
  });

  test("a file outside, by any way there", async () => {
    const { folder, claim, at } = await withTask();
    const outside = scratchFolder({ "new.md": "Work" });
    symlinkSync(outside, at("door"));
    symlinkSync(join(outside, "new.md"), at("link.md"));
    for (const path of [
      join(outside, "new.md"),
      "../x.md",
      "door/new.md",
      "link.md",
      `${folder}-twin/x.md`,
    ]) {
      expect(await claim(path), path).toBe("file_outside");
    }
  });

  test("a folder, a FIFO and a loop of links, without hanging", async () => {
    const { claim, at } = await withTask();
    mkdirSync(at("folder"));
    execFileSync("mkfifo", [at("pipe")]);
    symlinkSync("loop", at("loop"));
    expect(await Promise.all(["folder", ".", "pipe", "loop"].map((path) => claim(path)))).toEqual([
      ...Array(3).fill("file_not_a_file"),
      "file_unreadable",
    ]);
  });

  test("what the library wrote, and a copy of a view", async () => {
    const { folder, mind, claim, at } = await withTask();
    await mind.goals.add({ id: "G1", title: "Ship" });
    copyFileSync(at("memory/PULSE.md"), at("mine.md"));
    const stored = Object.keys(filesUnder(folder)).filter((path) => path.startsWith(".conatus"));
    for (const path of [stored.at(-1), "memory/PULSE.md", "mine.md"])
      expect(await claim(path), path).toBe("file_own");
  });
});

test("a workspace that is missing, / or home is refused at open, unless allowed", () => {
  for (const folder of ["/", homedir(), "/no/such/folder"]) {
    expect(() => openMind(folder)).toThrow(expect.objectContaining({ code: "invalid_workspace" }));
  }
  expect(openMind("/", { allowBroadWorkspace: true }).id).toBe("default");
});

test.each([undefined, "", 7])("a folder given as %j is refused at open", (folder) => {
  expect(() => openMind(folder)).toThrow(expect.objectContaining({ code: "invalid_workspace" }));
});

test("a task that names a folder is not opened, since nothing could prove it", async () => {
  const mind = openMind(scratchFolder({ "src/a.js": "1" }));
  const accepts = [{ kind: "file_modified", path: "src" }];
  expect(await mind.gate.open({ title: "Task", accepts })).toMatchObject({ code: "unprovable" });
});

describe("a named path that comes to lead elsewhere", () => {
  test("passes if the file there is new, by a link to it or to its folder", async () => {
    for (const [path, link, target] of [
      ["latest.md", "latest.md", "run-1/report.md"],
      ["current/report.md", "current", "run-1"],
    ]) {
      const { folder, claim, at } = await withTask([{ kind: "file_created", path }]);
      writeInto(folder, "run-1/report.md", "Work");
      symlinkSync(target, at(link));
      expect(await claim(`./${path}`)).toBe("ok");
    }
  });

  test("fails if that file is old, or has the content that the name had", async () => {
    const { folder, mind, claim, at } = await withTask();
    writeInto(folder, "first.md", "First");
    symlinkSync("first.md", at("latest.md"));
    const accepts = [{ kind: "file_modified", path: "latest.md" }];
    const { id } = await mind.gate.open({ title: "Report", accepts });
    const claimAs = (target) => {
      rmSync(at("latest.md"));
      symlinkSync(target, at("latest.md"));
      return claim("latest.md", "file_modified", id);
    };
    writeInto(folder, "copy.md", "First");
    writeInto(folder, "second.md", "Second");
    expect(await claimAs("old.md")).toBe("file_old");
    expect(await claimAs("copy.md")).toBe("file_old");
    expect(await claim("second.md", "file_modified", id)).toBe("file_not_accepted");
    expect(await claimAs("second.md")).toBe("ok");
  });
});
