import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { collect, expectGrownTo, growTo } from "../../storage/history.js";
import { lacksServer, newStore, open, SQLITE_DRIVER } from "./stores.js";

// The conformance suite shares a store with its owner's minds, so it cannot use ids such as these.
const BARE_IDS = ["", ".", "..", "/", "CON", "__proto__", "-", "+", "(", "1", "01", "\ufeff"];

describe.each(["file", SQLITE_DRIVER, "pg", "node-redis", "ioredis"])("%s", (driver) => {
  test.skipIf(lacksServer(driver))("keeps and lists any ids, over several pages", async () => {
    const { storage } = await open(newStore(driver));
    const awkward = [...BARE_IDS, randomBytes(5_000).toString("hex")];
    const ids = [...awkward, ...Array.from({ length: 1_000 }, (_, index) => `mind-${index}`)];
    for (const id of ids) await growTo(storage, id, 1);
    for (const id of awkward) await expectGrownTo(storage, id, 1);
    expect((await collect(storage.list())).sort()).toEqual(ids.sort());
  });
});
