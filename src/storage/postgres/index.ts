/**
 * Minds in PostgreSQL, shared by many machines.
 * @module conatus/storage/postgres
 */
export {
  type PostgresClient,
  postgresStorage,
  type PostgresStorageOptions,
} from "./postgres-storage.js";
