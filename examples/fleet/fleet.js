import { createMind } from "conatus";
import { postgresStorage } from "conatus/storage/postgres";
import pg from "pg";

export const INTERVAL_MS = 6 * 60 * 60 * 1000;
export const CONNECTIONS = 8;

const connectionString = process.env.POSTGRES_URL;
if (!connectionString) {
  console.error("Set POSTGRES_URL to a database in which this example may make tables.");
  process.exit(2);
}

export const pool = new pg.Pool({ connectionString, max: CONNECTIONS });
// The pool replaces a broken connection, but an error with no listener would end the process.
pool.on("error", (error) => console.error(`PostgreSQL: ${error.message}`));

export const storage = postgresStorage(pool, { prefix: "fleet_example" });

/** With `minIntervalMs`, whoever comes second to a beat is told to rest. */
export function mindOf(id, clock) {
  return createMind({ id, storage, clock, config: { limits: { minIntervalMs: INTERVAL_MS } } });
}
