import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileStorage } from "conatus/storage/file";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folderName } from "../../src/storage/file/mind-folder.js";
import { listTemporaryFiles } from "../../src/storage/file/store-folder.js";
import { memoryStorage } from "../../src/storage/memory.js";
import { checkStorage } from "../../src/testing/conformance/check-storage.js";
import { filesUnder, scratchFolder, writeInto } from "../support/scratch.js";
import { collect, commitAfter, expectGrownTo, growTo } from "./history.js";

const UUID = "0b0e7c1e-58a5-4f0b-9c55-3f1f6f1f7a10";
const WHOLE_LEDGER = { afterVersion: 0, limit: 1_000 };

async function storeAt(version) {
  const dir = scratchFolder();
  const storage = fileStorage(dir);
  await growTo(storage, "a", version);
  return { dir, storage, inMind: (path) => join(dir, "minds", folderName("a"), path) };
}

const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));
const failure = (code, place) => ({ code, message: expect.stringContaining(place) });

test("passes the conformance suite, and writes nothing outside its folder", async () => {
  const parent = scratchFolder();
  const dir = join(parent, "store");
  const report = await checkStorage({
    open: () => fileStorage(dir),
    damage: (id) => writeFileSync(join(dir, "minds", folderName(id), "commits/2"), ""),
  });
  expect(report.skipped).toEqual([]);
  expect(Object.keys(filesUnder(parent)).sort()).toEqual([
    "store/.gitignore",
    "store/minds/format.json",
  ]);
});

test("answers as the memory store does, whatever the ids and texts", async () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'"\n\0\\\ufeff./', "\ud800", "\udc00"),
      fc.string({ unit: "binary", maxLength: 1 }),
    ),
    maxLength: 5,
  });
  const change = fc.record({
    expectedVersion: fc.nat(2),
    commitId: text,
    state: text,
    entries: fc.array(text, { maxLength: 2 }),
  });
  const steps = fc.array(fc.tuple(fc.nat(1), change), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.tuple(text, text), steps, async (ids, steps) => {
      const run = async (storage) => {
        const answers = [];
        for (const [mind, change] of steps) {
          answers.push(await storage.commit(ids[mind], change), await storage.load(ids[mind]));
        }
        for (const id of ids) answers.push(await storage.readLedger(id, WHOLE_LEDGER));
        return [answers, (await collect(storage.list())).sort()];
      };
      expect(await run(fileStorage(scratchFolder()))).toEqual(await run(memoryStorage()));
    }),
    { numRuns: 40 },
  );
});

describe("the folder", () => {
  test("is not made by reads, a refused commit or a deletion", async () => {
    const dir = join(scratchFolder(), "store");
    const storage = fileStorage(dir);
    await expectGrownTo(storage, "a", 0);
    expect(await storage.version("a")).toBe(0);
    expect(await collect(storage.list())).toEqual([]);
    expect(await storage.commit("a", commitAfter(1))).toBe("conflict");
    await storage.delete("a");
    expect(await listTemporaryFiles(dir)).toEqual([]);
    expect(existsSync(dir)).toBe(false);
  });

  test("hides from git, and never hides the user's files", async () => {
    const repository = scratchFolder({ "shared/notes.md": "mine" });
    const git = (...words) => execFileSync("git", words, { cwd: repository, encoding: "utf8" });
    git("init", "--quiet");
    await growTo(fileStorage(join(repository, "deep/own")), "a", 1);
    await growTo(fileStorage(join(repository, "shared")), "a", 1);
    writeInto(repository, "deep/own/daemon.log", "a host's file");
    expect(git("status", "--porcelain", "--untracked-files=all")).toBe("?? shared/notes.md\n");
  });

  test.skipIf(process.platform === "win32")("is private to its owner", async () => {
    const { dir } = await storeAt(65);
    const paths = readdirSync(dir, { recursive: true });
    expect(paths.length).toBeGreaterThan(6);
    expect(paths.filter((path) => statSync(join(dir, path)).mode & 0o077)).toEqual([]);
  });

  test("may hold strangers' files, and may be moved", async () => {
    const { dir, inMind } = await storeAt(3);
    for (const path of ["../.DS_Store", "commits/.DS_Store", "commits/9 copy", "commits/4.bak"]) {
      writeFileSync(inMind(path), "not ours");
    }
    for (const copy of [`old-${folderName("a")}`, `${folderName("a")} (1)`]) {
      cpSync(inMind(""), inMind(`../${copy}`), { recursive: true });
    }
    const moved = join(scratchFolder(), "moved");
    renameSync(dir, moved);
    await growTo(fileStorage(moved), "a", 66);
    await expectGrownTo(fileStorage(moved), "a", 66);
    expect(await collect(fileStorage(moved).list())).toEqual(["a"]);
  });

  test("may be committed to git and checked out with CRLF", async () => {
    const { dir } = await storeAt(66);
    const clone = join(scratchFolder(), "clone");
    const git = (...words) => execFileSync("git", words, { cwd: dir, stdio: "pipe" });
    git("init");
    git("add", "--force", ".");
    git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Store");
    git("clone", "--config", "core.autocrlf=true", ".", clone);
    const newest = join(clone, "minds", folderName("a"), "commits/66");
    expect(readFileSync(newest, "utf8")).toContain("\r\n");
    await expectGrownTo(fileStorage(clone), "a", 66);

    const whole = readFileSync(newest);
    edit(newest, (text) => text.replace("entry", "forged"));
    await expect(fileStorage(clone).load("a")).rejects.toMatchObject(
      failure("corrupt_store", newest),
    );
    writeFileSync(newest, whole);
    await growTo(fileStorage(clone), "a", 129);
    await expectGrownTo(fileStorage(clone), "a", 129);
  });

  test("must be a folder", async () => {
    expect(() => fileStorage("")).toThrow(/needs the path of a folder/);
    const file = join(scratchFolder({ file: "text" }), "file");
    await expect(fileStorage(file).load("a")).rejects.toThrow(file);
    await expect(fileStorage(file).version("a")).rejects.toThrow(file);
  });

  test("has the documented layout, which stores on disk rely on", async () => {
    const { dir } = await storeAt(1);
    expect(filesUnder(dir)).toMatchInlineSnapshot(`
      {
        ".gitignore": "*
      ",
        "minds/a-ac8d8342bbb2362d13f0a559a3621bb4/commits/1": "{"format":1,"id":"a","sha256":"2977ea6823b23718529b8eeddd090da612302d459229bf883154a08a1f924913"}
      {"version":1,"commitId":"writer-1","entries":["entry writer-1"]}
      state writer-1",
        "minds/format.json": "{"format":1}
      ",
      }
    `);
  });
});

test("compaction keeps at most 64 states, and the whole ledger", async () => {
  const { storage, inMind } = await storeAt(128);
  expect(readdirSync(inMind("commits"))).toHaveLength(64);
  await growTo(storage, "a", 129);
  expect(readdirSync(inMind("commits"))).toEqual(["129"]);
  expect(readdirSync(inMind("ledger"))).toEqual(["1-64.jsonl", "65-128.jsonl"]);
  await expectGrownTo(storage, "a", 129);
});

test("what a crash leaves behind is listed, and cleared by compaction and deletion", async () => {
  const { dir, storage, inMind } = await storeAt(64);
  const [old, next] = [inMind(`commits/7.${UUID}.tmp`), inMind(`commits/66.${UUID}.tmp`)];
  const halfDeleted = join(dir, `minds/deleted.${UUID}.tmp`);
  for (const path of [old, next, inMind("commits/notes.tmp")]) writeFileSync(path, "half");
  mkdirSync(halfDeleted);
  expect((await listTemporaryFiles(dir)).sort()).toEqual([next, old, halfDeleted]);
  await growTo(storage, "a", 65);
  await storage.delete("another");
  expect(await listTemporaryFiles(dir)).toEqual([next]);
});

describe("damage is named, and left alone", () => {
  test("a commit file cut at any length, or with any byte altered", async () => {
    const { storage, inMind } = await storeAt(2);
    const path = inMind("commits/2");
    const whole = readFileSync(path);
    for (let at = 0; at < whole.length; at++) {
      for (const bytes of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
        writeFileSync(path, bytes);
        await expect(storage.load("a")).rejects.toMatchObject(failure("corrupt_store", path));
      }
    }
  });

  test.each([
    ["zeroed", (path) => writeFileSync(path, Buffer.alloc(300))],
    ["a copy of an older one", (path) => writeFileSync(path, readFileSync(join(path, "../1")))],
    ["a dead link", (path) => (rmSync(path), symlinkSync("nowhere", path))],
  ])("a newest commit that is %s", async (_, spoil) => {
    const { storage, inMind } = await storeAt(2);
    const path = inMind("commits/2");
    spoil(path);
    for (const call of [() => storage.load("a"), () => storage.commit("a", commitAfter(2))]) {
      await expect(call()).rejects.toMatchObject(failure("corrupt_store", path));
    }
    expect(readdirSync(inMind("commits"))).toEqual(["1", "2"]);
  });

  test("a ledger with no commits beside it is not a fresh mind", async () => {
    const { storage, inMind } = await storeAt(65);
    rmSync(inMind("commits"), { recursive: true });
    for (const call of ["load", "version", "commit"]) {
      await expect(storage[call]("a", commitAfter(0))).rejects.toMatchObject(
        failure("corrupt_store", inMind("commits")),
      );
    }
  });

  test.each([
    ["a missing segment", "ledger/1-64.jsonl", rmSync],
    [
      "an altered segment",
      "ledger/1-64.jsonl",
      (path) => edit(path, (text) => text.replace("entry", "forged")),
    ],
    ["a missing commit", "commits/65", rmSync],
  ])("%s fails the ledger, and spares the state", async (_, path, spoil) => {
    const { storage, inMind } = await storeAt(66);
    spoil(inMind(path));
    await expect(storage.readLedger("a", WHOLE_LEDGER)).rejects.toMatchObject(
      failure("corrupt_store", inMind("")),
    );
    expect(await storage.load("a")).toMatchObject({ version: 66 });
  });

  test.each([
    ["damaged", (path) => writeFileSync(path, "spoilt")],
    ["missing", rmSync],
  ])(
    "a segment with a %s commit keeps its files, and later ones are compacted",
    async (_, spoil) => {
      const { storage, inMind } = await storeAt(64);
      spoil(inMind("commits/10"));
      const before = filesUnder(inMind("commits"));
      await growTo(storage, "a", 129);
      expect(filesUnder(inMind("commits"))).toEqual({ ...before, 129: expect.any(String) });
      expect(await storage.readLedger("a", { afterVersion: 10, limit: 999 })).toHaveLength(119);
      for (const stale of [9, 64]) {
        expect(await storage.commit("a", commitAfter(stale, "late"))).toBe("conflict");
      }
    },
  );

  test.each(["../format.json", "commits/2"])("a newer format in %s", async (file) => {
    const { dir, storage, inMind } = await storeAt(2);
    edit(inMind(file), (text) => text.replace('"format":1', '"format":2'));
    const before = filesUnder(dir);
    for (const call of [
      () => storage.load("a"),
      () => storage.commit("a", commitAfter(2)),
      () => storage.readLedger("a", WHOLE_LEDGER),
      () => collect(storage.list()),
    ]) {
      await expect(call()).rejects.toMatchObject(failure("newer_format", inMind(file)));
    }
    expect(filesUnder(dir)).toEqual(before);
  });

  test("a newer layout does not read as an empty store", async () => {
    const storage = fileStorage(scratchFolder({ "minds/format.json": '{"format":2}' }));
    for (const call of ["load", "version", "delete"]) {
      await expect(storage[call]("a")).rejects.toMatchObject({ code: "newer_format" });
    }
  });
});
