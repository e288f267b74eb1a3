import type { LedgerRecord, StorageAdapter } from "./adapter.js";

/** Keeps minds in this process, until it ends. Minds given the same one share their state. */
export function memoryStorage(): Required<StorageAdapter> {
  const minds = new Map<string, { state: string; ledger: LedgerRecord[] }>();
  return {
    load(id) {
      const mind = minds.get(id);
      return Promise.resolve(mind && { version: mind.ledger.length, state: mind.state });
    },
    commit(id, { expectedVersion, commitId, state, entries }) {
      const ledger = minds.get(id)?.ledger ?? [];
      if (ledger.length !== expectedVersion) return Promise.resolve("conflict");
      ledger.push({ version: expectedVersion + 1, commitId, entries: [...entries] });
      minds.set(id, { state, ledger });
      return Promise.resolve("committed");
    },
    readLedger(id, { afterVersion, limit }) {
      const page = minds.get(id)?.ledger.slice(afterVersion, afterVersion + limit) ?? [];
      return Promise.resolve(page.map((record) => ({ ...record, entries: [...record.entries] })));
    },
    version: (id) => Promise.resolve(minds.get(id)?.ledger.length ?? 0),
    // eslint-disable-next-line @typescript-eslint/require-await -- the contract is asynchronous
    async *list() {
      yield* [...minds.keys()];
    },
    delete(id) {
      minds.delete(id);
      return Promise.resolve();
    },
  };
}
