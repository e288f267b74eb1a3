export {
  type PostgresClient,
  postgresStorage,
  type PostgresStorageOptions,
} from "./postgres-storage.js";
