import { describe, expect, onTestFinished, test } from "vitest";
import { checkStorage } from "../../../src/testing/conformance/check-storage.js";
import { collect, commitAfter, expectGrownTo, growTo } from "../../storage/history.js";
import { hasServers, startRedis } from "./servers.js";
import { lacking, lacksServer, newStore, open } from "./stores.js";

const keyOf = (store, id, part) => `${store.prefix}:{mind:${id}}:${part}`;
const noServers = lacking("redis-server and postgres", hasServers);

async function expectConformance(store) {
  const { client } = await open(store);
  const report = await checkStorage({
    open: async () => (await open(store)).storage,
    damage: (id) => client.del(keyOf(store, id, "state")),
  });
  expect(report.skipped).toEqual([]);
}

describe.each(["node-redis", "ioredis"])("%s", (driver) => {
  /** `admin` is always ioredis, so that the tests need one spelling of each command. */
  async function storeAt(version, url) {
    const store = newStore(driver, url);
    const { storage } = await open(store);
    await growTo(storage, "a", version);
    return { store, storage, admin: (await open({ ...store, driver: "ioredis" })).client };
  }

  describe.skipIf(lacksServer(driver))("on a shared server", () => {
    test("passes the conformance suite", () => expectConformance(newStore(driver)));

    test.each([
      ["an evicted ledger", "corrupt_store", (admin, key) => admin.del(key("ledger"))],
      ["a ledger of another type", "corrupt_store", (admin, key) => admin.set(key("ledger"), "x")],
      ["a state of another type", "corrupt_store", (admin, key) => admin.set(key("state"), "x")],
      ["a newer format", "newer_format", (admin, key) => admin.hset(key("state"), "format", 2)],
    ])("%s throws %s, and is never committed to", async (_, code, spoil) => {
      const { store, storage, admin } = await storeAt(2);
      const key = (part) => keyOf(store, "a", part);
      await spoil(admin, key);
      const dump = () =>
        Promise.all(["state", "ledger"].map((part) => admin.dumpBuffer(key(part))));
      const before = await dump();
      await expect(storage.load("a")).rejects.toMatchObject({
        code,
        message: expect.stringContaining(store.prefix),
      });
      for (const version of [0, 2]) {
        expect([code, "conflict"]).toContain(
          await storage.commit("a", commitAfter(version)).catch((error) => error.code),
        );
      }
      expect(await dump()).toEqual(before);
      await storage.delete("a").catch(() => {});
      expect(await dump()).toEqual(code === "newer_format" ? before : [null, null]);
    });

    test("an id whose first commit never arrived is not listed", async () => {
      const { store, storage, admin } = await storeAt(1);
      await admin.zadd(`${store.prefix}:ids`, 0, "0-never-committed");
      expect(await collect(storage.list())).toEqual(["a"]);
    });
  });

  describe.skipIf(noServers)("on a server of its own", () => {
    test("passes the conformance suite on a cluster", async () => {
      const server = await startRedis({ cluster: true });
      onTestFinished(server.remove);
      await expectConformance({ ...newStore(driver, server.url), cluster: true });
    });

    test("a server that is out of memory takes no part of a commit", async () => {
      const server = await startRedis();
      onTestFinished(server.remove);
      const { storage, admin } = await storeAt(2, server.url);
      await admin.config("SET", "maxmemory", 1);
      await expect(storage.commit("a", commitAfter(2))).rejects.toThrow("OOM");
      await expectGrownTo(storage, "a", 2);
    });
  });
});

test.skipIf(lacksServer("ioredis"))("passes the conformance suite under ioredis's keyPrefix", () =>
  expectConformance({ ...newStore("ioredis"), options: { keyPrefix: "host:" } }),
);
