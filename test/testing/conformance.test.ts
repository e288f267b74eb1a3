import { expect, onTestFinished, test, vi } from "vitest";
import { ConatusError } from "../../src/core/error.js";
import { memoryStorage } from "../../src/storage/memory.js";
import { checkStorage } from "../../src/testing/conformance/check-storage.js";
import { collect } from "../storage/history.js";

const pause = () => new Promise((resolve) => setTimeout(resolve, 1));

/** A sound store whose minds can be damaged, with the methods that `breakIt` gives in place. */
function check(breakIt = () => ({}), options = {}) {
  const memory = memoryStorage();
  const damaged = new Set();
  const sound = {
    ...memory,
    async load(id) {
      if (damaged.has(id)) throw new ConatusError("corrupt_store", "It is damaged.", "Restore it.");
      return memory.load(id);
    },
  };
  const storage = { ...sound, ...breakIt(sound) };
  return checkStorage({ open: () => storage, damage: (id) => damaged.add(id), ...options });
}

const rewritingIds = (rewrite) => (sound) =>
  Object.fromEntries(
    ["load", "commit", "readLedger", "version", "delete"].map((method) => [
      method,
      (id, ...rest) => sound[method](rewrite(id), ...rest),
    ]),
  );

const rewritingState = (rewrite) => (sound) => ({
  commit: (id, change) => sound.commit(id, { ...change, state: rewrite(change.state) }),
});

/** The commit is atomic, but `method` shows it a moment late. */
const lagging = (method) => (sound) => {
  const late = memoryStorage();
  return {
    [method]: late[method],
    async commit(id, change) {
      if ((await sound.commit(id, change)) === "conflict") return "conflict";
      await pause();
      return late.commit(id, change);
    },
  };
};

test("memoryStorage passes, and is left as it was found", async () => {
  const storage = memoryStorage();
  await storage.commit("mine", { expectedVersion: 0, commitId: "c", state: "s", entries: [] });
  const report = await checkStorage({ open: () => storage });
  expect(report.skipped).toEqual([expect.stringContaining("damaged")]);
  expect(await collect(storage.list())).toEqual(["mine"]);
});

test("the store that the broken ones are made from passes everything", async () => {
  expect((await check()).skipped).toEqual([]);
});

test("an adapter with the three required methods alone passes", async () => {
  const report = await check(() => ({ version: undefined, list: undefined, delete: undefined }));
  expect(report.skipped).toEqual([
    expect.stringMatching(/^list/),
    expect.stringMatching(/^delete/),
  ]);
});

test.each([
  [
    "lets the last write win",
    "a stale version is a conflict",
    (sound) => ({
      commit: async (id, change) =>
        sound.commit(id, { ...change, expectedVersion: await sound.version(id) }),
    }),
  ],
  [
    "checks the version, and writes later",
    "one racer wins each version",
    (sound) => ({
      async commit(id, change) {
        if ((await sound.version(id)) !== change.expectedVersion) return "conflict";
        await sound.commit(id, change);
        return "committed";
      },
    }),
  ],
  [
    "writes the ledger after the state",
    "could be read before its ledger record",
    lagging("readLedger"),
  ],
  ["writes the state after the ledger", "could be read before its state", lagging("load")],
  [
    "reads a corrupt mind as absent",
    "a damaged mind throws corrupt_store",
    (sound) => ({ load: (id) => sound.load(id).catch(() => undefined) }),
  ],
  [
    "accepts a future version",
    "a future version is a conflict",
    (sound) => ({
      commit: async (id, change) =>
        sound.commit(id, {
          ...change,
          expectedVersion: Math.min(change.expectedVersion, await sound.version(id)),
        }),
    }),
  ],
  ["drops NUL", "any text comes back", rewritingState((text) => text.replaceAll("\0", ""))],
  [
    "loses lone surrogates",
    "any text comes back",
    rewritingState((text) => Buffer.from(text).toString()),
  ],
  ["folds the case of ids", "ids that differ", rewritingIds((id) => id.toLowerCase())],
  ["cuts long ids", "ids that differ", rewritingIds((id) => id.slice(0, 255))],
  [
    "ignores the limit of a page",
    "reads in pages",
    (sound) => ({ readLedger: (id, range) => sound.readLedger(id, { ...range, limit: 999 }) }),
  ],
  ["has a version that never moves", "version() was 0", () => ({ version: async () => 0 })],
  ["lists nothing", "list gives each mind once", () => ({ list: memoryStorage().list })],
  ["deletes nothing", "delete erases one mind", () => ({ delete: async () => {} })],
])("fails an adapter that %s", async (_, finding, breakIt) => {
  await expect(check(breakIt)).rejects.toMatchObject({
    code: "storage_nonconforming",
    message: expect.stringContaining(finding),
  });
});

test("fails handles that do not share a store", async () => {
  await expect(checkStorage({ open: memoryStorage })).rejects.toThrow("each handle sees");
});

test("fails an adapter that never answers", async () => {
  const silent = () => ({
    commit: () => new Promise(() => {}),
    load: () => new Promise(() => {}),
    readLedger: () => new Promise(() => {}),
  });
  await expect(check(silent, { timeoutMs: 5 })).rejects.toThrow("no answer within 5 ms");
});

test("leaves nothing running after a commit that never answers", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const stuck = () => ({ commit: () => new Promise(() => {}) });
  const failed = expect(check(stuck, { timeoutMs: 5 })).rejects.toThrow("appear together");
  await vi.runAllTimersAsync();
  await failed;
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  [memoryStorage(), "open: must be a function"],
  [{ open: memoryStorage, timeoutMs: Infinity }, "timeoutMs"],
  [{ open: memoryStorage, corrupt() {} }, "corrupt: unknown key"],
])("names what is wrong with its options (%#)", async (options, named) => {
  await expect(checkStorage(options)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(named),
  });
});
