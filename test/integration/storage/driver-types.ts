// Compiled and never run: each real driver must be assignable to the type that stands for it.
import type { Database as BunDatabase } from "bun:sqlite";
import type { DatabaseSync } from "node:sqlite";
import type { Database } from "better-sqlite3";
import type { Cluster, Redis } from "ioredis";
import type { Client, Pool, PoolClient } from "pg";
import { createClient, createClientPool, createCluster } from "redis";
import { postgresStorage } from "../../../src/storage/postgres/index.js";
import { redisStorage } from "../../../src/storage/redis/index.js";
import { sqliteStorage } from "../../../src/storage/sqlite/index.js";

declare const sqlite: Database | DatabaseSync | BunDatabase;
declare const postgres: Pool | Client | PoolClient;
declare const ioredis: Redis | Cluster;

sqliteStorage(sqlite);
postgresStorage(postgres);
redisStorage(ioredis);
redisStorage(await createClient().connect());
redisStorage(createClientPool());
redisStorage(createCluster({ rootNodes: [] }));

// @ts-expect-error -- a pool is not a SQLite connection
sqliteStorage(postgres);
// @ts-expect-error -- a client that is still connecting must be awaited
redisStorage(createClient().connect());
