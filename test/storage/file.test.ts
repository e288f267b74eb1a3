import { fileStorage } from "conatus/storage/file";
import { expect, test } from "vitest";
import { filesUnder, scratchFolder } from "../support/scratch.js";

test("keeps the newest state and the whole ledger across compactions", async () => {
  const dir = scratchFolder();
  for (let version = 0; version < 130; version++) {
    const change = {
      expectedVersion: version,
      commitId: `c${version}`,
      state: `s${version}`,
      entries: ["e"],
    };
    expect(await fileStorage(dir).commit("a", change)).toBe("committed");
  }
  expect(await fileStorage(dir).load("a")).toEqual({ version: 130, state: "s129" });
  expect(await fileStorage(dir).readLedger("a", { afterVersion: 3, limit: 500 })).toHaveLength(127);
  expect(Object.keys(filesUnder(dir))).toHaveLength(6);
});
