// Opens the built package's adapters on real drivers. A store is plain data, so a process can be
// handed one: { driver, path } or { driver, url, prefix }.
import { fileStorage } from "../../../dist/storage/file/index.js";
import { postgresStorage } from "../../../dist/storage/postgres/index.js";
import { redisStorage } from "../../../dist/storage/redis/index.js";
import { sqliteStorage } from "../../../dist/storage/sqlite/index.js";

/** Clients report a lost connection as an event too, and an event with no listener ends the process. */
const quiet = (client) => client.on("error", () => {});

const sqlite = (client) => ({
  client,
  storage: sqliteStorage(client),
  close: () => client.close(),
});
const redis = (client, prefix, close) => ({
  client,
  storage: redisStorage(client, { prefix }),
  close,
});

const DRIVERS = {
  file: ({ path }) => ({ storage: fileStorage(path), close() {} }),
  async "better-sqlite3"({ path }) {
    return sqlite(new (await import("better-sqlite3")).default(path));
  },
  async "node:sqlite"({ path }) {
    return sqlite(new (await import("node:sqlite")).DatabaseSync(path));
  },
  async "bun:sqlite"({ path }) {
    return sqlite(new (await import("bun:sqlite")).Database(path));
  },
  async pg({ url, prefix, options }) {
    const client = quiet(
      new (await import("pg")).Pool({ connectionString: url, max: 4, ...options }),
    );
    return { client, storage: postgresStorage(client, { prefix }), close: () => client.end() };
  },
  async "node-redis"({ url, prefix, cluster }) {
    const { createClient, createCluster } = await import("redis");
    const client = quiet(cluster ? createCluster({ rootNodes: [{ url }] }) : createClient({ url }));
    await client.connect();
    return redis(client, prefix, () => client.destroy());
  },
  async ioredis({ url, prefix, cluster, options }) {
    const { Cluster, Redis } = await import("ioredis");
    const client = quiet(cluster ? new Cluster([url]) : new Redis(url, options));
    return redis(client, prefix, () => client.disconnect());
  },
};

/** Resolves to `{ storage, client, close }`. */
export async function connect(store) {
  // With no URL a client would go to its default address, where someone's real data may be.
  if (!store.path && !store.url) throw new Error(`${store.driver} was given no path and no URL.`);
  return DRIVERS[store.driver](store);
}
