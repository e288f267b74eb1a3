import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sqliteStorage } from "../../../dist/storage/sqlite/index.js";
import { checkStorage } from "../../../src/testing/conformance/check-storage.js";
import { commitAfter, expectGrownTo, growTo } from "../../storage/history.js";
import { connect } from "./drivers.js";
import { newStore, open, SQLITE_DRIVER } from "./stores.js";

async function storeAt(version) {
  const store = newStore(SQLITE_DRIVER);
  const connection = await open(store);
  await growTo(connection.storage, "a", version);
  return { store, ...connection };
}

describe(SQLITE_DRIVER, () => {
  test("passes the conformance suite", async () => {
    const store = newStore(SQLITE_DRIVER);
    const { client } = await open(store);
    const report = await checkStorage({
      open: async () => (await open(store)).storage,
      damage: (id) => client.prepare("DELETE FROM conatus_minds WHERE id = ?").run(id),
    });
    expect(report.skipped).toEqual([]);
  });

  test("turns on WAL and a busy timeout, and keeps the host's own settings", async () => {
    const pragma = (db, name) => Object.values(db.prepare(`PRAGMA ${name}`).get())[0];
    const { client, store } = await storeAt(1);
    expect([pragma(client, "journal_mode"), pragma(client, "busy_timeout")]).toEqual(["wal", 5000]);
    const tuned = await open(store);
    tuned.client.exec("PRAGMA busy_timeout = 77; PRAGMA synchronous = EXTRA");
    await growTo(tuned.storage, "a", 2);
    expect([pragma(tuned.client, "busy_timeout"), pragma(tuned.client, "synchronous")]).toEqual([
      77, 3,
    ]);
  });

  test("a ledger write that fails takes the state back with it", async () => {
    const { client, storage } = await storeAt(2);
    client.exec(
      "CREATE TRIGGER refuse BEFORE INSERT ON conatus_ledger BEGIN SELECT RAISE(ABORT, 'refused'); END",
    );
    await expect(storage.commit("a", commitAfter(2))).rejects.toThrow("refused");
    await expectGrownTo(storage, "a", 2);
  });

  test("a full database never reports success, and works again once there is room", async () => {
    const { client, storage } = await storeAt(2);
    client.exec("PRAGMA max_page_count = 10");
    const large = { ...commitAfter(2), entries: ["x".repeat(100_000)] };
    await expect(storage.commit("a", large)).rejects.toThrow("full");
    client.exec("PRAGMA max_page_count = 1000");
    await growTo(storage, "a", 3);
    await expectGrownTo(storage, "a", 3);
  });

  test("neither joins nor ends a transaction that the host has open", async () => {
    const { client, storage } = await storeAt(1);
    client.exec("BEGIN; CREATE TABLE hosts (value); INSERT INTO hosts VALUES (7)");
    await expect(storage.commit("a", commitAfter(1))).rejects.toThrow("within a transaction");
    client.exec("COMMIT");
    expect(client.prepare("SELECT value FROM hosts").get().value).toBe(7);
    await expectGrownTo(storage, "a", 1);
  });

  test("a gap in the ledger is damage", async () => {
    const { client, storage } = await storeAt(3);
    client.exec("DELETE FROM conatus_ledger WHERE version = 2");
    await expect(storage.readLedger("a", { afterVersion: 0, limit: 9 })).rejects.toMatchObject({
      code: "corrupt_store",
      message: expect.stringMatching(/mind "a".*version 2/),
    });
  });

  test.each([
    ["corrupt_store", (path) => writeFileSync(path, "not a database ".repeat(100))],
    [
      "newer_format",
      async (path) => {
        const { client, close } = await connect({ driver: SQLITE_DRIVER, path });
        client.exec("CREATE TABLE conatus_format AS SELECT 2 AS format");
        close();
      },
    ],
  ])("throws %s and leaves the bytes alone", async (code, prepare) => {
    const store = newStore(SQLITE_DRIVER);
    await prepare(store.path);
    const before = readFileSync(store.path);
    const { storage } = await open(store);
    await expect(storage.load("a")).rejects.toMatchObject({ code });
    await expect(storage.commit("a", commitAfter(0))).rejects.toMatchObject({ code });
    expect(readFileSync(store.path)).toEqual(before);
  });

  test("a path in place of a connection is refused at once", () => {
    expect(() => sqliteStorage("minds.db")).toThrow("needs a database client");
  });
});
