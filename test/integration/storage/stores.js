import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../support/scratch.js";
import { connect } from "./drivers.js";

export const SQLITE_DRIVER = process.env.SQLITE_DRIVER ?? "better-sqlite3";

const URL_VARIABLES = { pg: "POSTGRES_URL", "node-redis": "REDIS_URL", ioredis: "REDIS_URL" };

/** Whether to skip the tests that need something. In CI nothing may be skipped. */
export function lacking(what, present) {
  if (!present && process.env.CI === "true") throw new Error(`CI must provide ${what}.`);
  return !present;
}

export function lacksServer(driver) {
  const variable = URL_VARIABLES[driver];
  return variable !== undefined && lacking(variable, process.env[variable]);
}

/** An empty store of this test's own. */
export function newStore(driver, url = process.env[URL_VARIABLES[driver]]) {
  return driver in URL_VARIABLES
    ? { driver, url, prefix: `test_${randomBytes(6).toString("hex")}` }
    : { driver, path: join(scratchFolder(), "store") };
}

/** A connection that is closed when the test ends. */
export async function open(store) {
  const connection = await connect(store);
  onTestFinished(connection.close);
  return connection;
}
