import { describe, expect, test } from "vitest";
import { postgresStorage } from "../../../dist/storage/postgres/index.js";
import { checkStorage } from "../../../src/testing/conformance/check-storage.js";
import { commitAfter, expectGrownTo, growTo } from "../../storage/history.js";
import { lacksServer, newStore, open } from "./stores.js";

const withSetting = (store, setting) => ({ ...store, options: { options: `-c ${setting}` } });

async function storeAt(version) {
  const store = newStore("pg");
  const connection = await open(store);
  await growTo(connection.storage, "a", version);
  return { store, prefix: store.prefix, ...connection };
}

describe.skipIf(lacksServer("pg"))("pg", () => {
  test.each(["read\\ committed", "serializable"])(
    "passes the conformance suite at %s",
    async (level) => {
      const store = withSetting(newStore("pg"), `default_transaction_isolation=${level}`);
      const { client } = await open(store);
      const report = await checkStorage({
        open: async () => (await open(store)).storage,
        damage: (id) => client.query(`DELETE FROM ${store.prefix}_minds WHERE id = $1`, [id]),
      });
      expect(report.skipped).toEqual([]);
    },
  );

  test("twelve connections may race to make the tables", async () => {
    const pools = await Promise.all(Array.from({ length: 12 }, () => open(newStore("pg"))));
    for (let round = 0; round < 10; round++) {
      const { prefix } = newStore("pg");
      const outcomes = await Promise.all(
        pools.map(({ client }, racer) =>
          postgresStorage(client, { prefix }).commit("a", commitAfter(0, `racer${racer}`)),
        ),
      );
      expect(outcomes.filter((outcome) => outcome === "committed")).toHaveLength(1);
    }
  });

  test("a role that may not create tables uses those that exist", async () => {
    const { client, prefix, store } = await storeAt(1);
    await client.query(`
      CREATE ROLE ${prefix};
      GRANT SELECT, INSERT, UPDATE ON ${prefix}_minds TO ${prefix};
      GRANT SELECT, INSERT ON ${prefix}_ledger TO ${prefix};
      GRANT SELECT ON ${prefix}_format TO ${prefix}`);
    const { storage } = await open(withSetting(store, `role=${prefix}`));
    await growTo(storage, "a", 2);
    await expectGrownTo(storage, "a", 2);
  });

  test("a ledger write that fails takes the state back with it", async () => {
    const { client, prefix, storage } = await storeAt(2);
    await client.query(`ALTER TABLE ${prefix}_ledger ADD CONSTRAINT refuse CHECK (version < 3)`);
    await expect(storage.commit("a", commitAfter(2))).rejects.toThrow("refuse");
    await expectGrownTo(storage, "a", 2);
  });

  test("a state can be queried as JSON", async () => {
    const { client, prefix, storage } = await storeAt(0);
    await storage.commit("a", { ...commitAfter(0), state: '{"name":"é"}' });
    const { rows } = await client.query(
      `SELECT id, state::json ->> 'name' AS name FROM ${prefix}_minds`,
    );
    expect(rows).toEqual([{ id: "a", name: "é" }]);
  });

  test("a newer format is refused, and nothing is written", async () => {
    const { client, prefix, store, storage: older } = await storeAt(1);
    await client.query(`UPDATE ${prefix}_format SET format = 2`);
    const { storage } = await open(store);
    const refusal = { code: "newer_format", message: expect.stringContaining(prefix) };
    await expect(storage.load("a")).rejects.toMatchObject(refusal);
    await expect(storage.commit("a", commitAfter(1))).rejects.toMatchObject(refusal);
    await expectGrownTo(older, "a", 1);
  });
});

test.each([
  [{ prefix: "x; DROP TABLE y" }, "cannot be a storage prefix"],
  [{ prefix: "x".repeat(41) }, "up to 40"],
  [{ table: "minds" }, 'no storage option "table"'],
])("postgresStorage refuses the options %j", (options, message) => {
  expect(() => postgresStorage({ query() {} }, options)).toThrow(message);
});
