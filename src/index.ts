export { ConatusError } from "./core/error.js";
export type { Commit, LedgerRecord, StorageAdapter, StoredState } from "./storage/adapter.js";
export { memoryStorage } from "./storage/memory.js";
