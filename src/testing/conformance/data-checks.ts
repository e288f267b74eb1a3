import { codeOf } from "../../core/error.js";
import type { Commit, StorageAdapter } from "../../storage/adapter.js";
import {
  type Check,
  commitAfter,
  expectHistory,
  expectSame,
  grow,
  mustCommit,
  recordOf,
} from "./check.js";

const AWKWARD_TEXTS = [
  "",
  "nul \0 inside",
  "lone \ud800 high, lone \udc00 low",
  "\ufeffbyte order mark",
  "lines\nand\r\nmore\u2028\n",
  '"quoted"',
  '"',
  '{ "b": 1.0,  "a": "\\u0000" }',
  "007",
  "'); DROP TABLE minds; -- $1 ? %s \\",
  "日本語 🙂 é e\u0301",
  "x".repeat(300_000),
];

/** What goes before and after the unique part of an id. Neighbours are easily taken for each other. */
const AWKWARD_IDS = [
  ["", "agent"],
  ["", "Agent"],
  ["", "agent "],
  ["", "agent."],
  ["", "a/b"],
  ["", "a\\b"],
  ["", "a%2Fb"],
  ["", "a_b"],
  ["", "a:b"],
  ["", "é"],
  ["", "e\u0301"],
  ["", "代理🙂"],
  ["", "\0"],
  ["", "\ud800"],
  ["", "\ud801"],
  ["", "\ufffd"],
  ["", "\n"],
  ["", "*?[a]%"],
  ["../", ""],
  ["./", ""],
  ["}{", "}"],
  ['"', '"'],
  ["'", "'; --"],
  ["", `${"long".repeat(100)}1`],
  ["", `${"long".repeat(100)}2`],
] as const;

/** Long enough for an adapter that archives or batches to do so. */
const LONG_HISTORY = 140;

async function listed(storage: StorageAdapter, among: readonly string[]): Promise<string[]> {
  const ids: string[] = [];
  for await (const id of storage.list?.() ?? []) if (among.includes(id)) ids.push(id);
  return ids.sort();
}

/** What comes back, and under which id. */
export const DATA_CHECKS: Readonly<Record<string, Check>> = {
  async "any text comes back as it was given"({ first, second, id }) {
    const history: Commit[] = [];
    for (const text of AWKWARD_TEXTS) {
      const entries = text === "" ? [] : [text, "", text];
      const change = { ...commitAfter(history.length), state: text, entries };
      history.push(await mustCommit(first, id, change));
      await expectHistory(second, id, history);
    }
  },

  async "ids that differ in any way are different minds"({ first, second, idWith }) {
    const minds = AWKWARD_IDS.map(([before, after], index) => ({
      id: idWith(before, after),
      change: commitAfter(0, `mind${index}`),
    }));
    for (const { id, change } of minds) {
      expectSame(`Creating ${JSON.stringify(id)}`, await first.commit(id, change), "committed");
    }
    for (const { id, change } of minds) await expectHistory(second, id, [change]);
  },

  async "a long ledger reads in pages, and old versions stay taken"({ first, second, id }) {
    const history = await grow(first, id, LONG_HISTORY);
    for (const afterVersion of [0, 1, 9, 63, 64, 100, LONG_HISTORY - 1, LONG_HISTORY, 1_000]) {
      for (const limit of [1, 7, 100]) {
        const page = await second.readLedger(id, { afterVersion, limit });
        const expected = history.slice(afterVersion, afterVersion + limit).map(recordOf);
        expectSame(`The page of ${limit} after version ${afterVersion}`, page, expected);
      }
      if (afterVersion === LONG_HISTORY) continue;
      const outcome = await second.commit(id, commitAfter(afterVersion, "late"));
      expectSame(`At version ${LONG_HISTORY}, a commit after ${afterVersion}`, outcome, "conflict");
    }
    await expectHistory(second, id, history);
  },

  async "list gives each mind once, by its exact id"({ first, second, id, idWith }) {
    if (!second.list) return "skipped";
    const ids = AWKWARD_IDS.map(([before, after]) => idWith(before, after));
    for (const each of ids) await grow(first, each, 2);
    await first.commit(id, commitAfter(1, "refused"));
    expectSame("The list", await listed(second, [...ids, id]), ids.sort());
  },

  async "delete erases one mind, ledger and all"({ first, second, id, idWith }) {
    if (!first.delete) return "skipped";
    await first.delete(id);
    const neighbour = idWith("", "/neighbour");
    const kept = await grow(first, neighbour, 2);
    await grow(second, id, 3);
    await first.delete(id);
    await expectHistory(second, id, []);
    await expectHistory(second, neighbour, kept);
    expectSame("What is listed of a deleted mind", await listed(second, [id]), []);
    expectSame("A commit to a deleted mind", await second.commit(id, commitAfter(3)), "conflict");
    await expectHistory(first, id, [await mustCommit(second, id, commitAfter(0, "anew"))]);
  },

  async "a damaged mind throws corrupt_store, and never starts afresh"({
    first,
    second,
    id,
    damage,
  }) {
    if (!damage) return "skipped";
    await grow(first, id, 2);
    await damage(id);
    const answer = () => second.load(id).then((stored) => ({ loaded: stored ?? "absent" }), codeOf);
    expectSame("The answer to a load", await answer(), "corrupt_store");
    const outcome = await second.commit(id, commitAfter(0, "anew")).catch(() => "conflict");
    expectSame("Creating the mind again", outcome, "conflict");
    expectSame("The answer to a later load", await answer(), "corrupt_store");
  },
};
