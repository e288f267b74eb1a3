import { ConatusError } from "../core/error.js";
import type { StorageAdapter } from "./adapter.js";
import { corrupt, decodeRecord, decodeText, encodeRecord, encodeText } from "./format.js";

const IDS_PER_PAGE = 500;

/** One mind as a database has it at one instant. Drivers give numbers as text or `bigint` too. */
export interface Head {
  /** The version of the state; null if there is none. */
  readonly version?: unknown;
  /** The version of the ledger's last record; null or 0 if there is none. */
  readonly recorded?: unknown;
  readonly state?: unknown;
}

/** What differs between databases. Every text here, a mind's `key` included, is already encoded. */
export interface Database {
  /** Where minds are kept, for messages. */
  readonly place: string;
  head(key: string, withState: boolean): Promise<Head>;
  /** Stores both or neither, and only if the mind is at `version - 1`. */
  append(key: string, version: number, state: string, record: string): Promise<boolean>;
  /** The records from `first` to `last` inclusive, in order. */
  records(key: string, first: number, last: number): Promise<readonly unknown[]>;
  /** The keys that follow `after` in some fixed order. */
  keys(after: string | undefined, limit: number): Promise<readonly unknown[]>;
  delete(key: string): Promise<void>;
}

/** What the database adapters share: how text is encoded, and what counts as damage. */
export function databaseStorage(database: Database): Required<StorageAdapter> {
  const placeOf = (id: string) => `mind ${JSON.stringify(id)} in ${database.place}`;

  async function readHead(id: string, withState: boolean) {
    const head = await database.head(encodeText(id), withState);
    const [version, recorded] = [Number(head.version ?? 0), Number(head.recorded ?? 0)];
    if (version !== recorded) {
      const damage = `has its state at version ${version} but its ledger at ${recorded}`;
      throw corrupt(placeOf(id), damage);
    }
    return { version, state: head.state };
  }

  return {
    async load(id) {
      const { version, state } = await readHead(id, true);
      if (version === 0) return undefined;
      return { version, state: decodeText(state, `the state of ${placeOf(id)}`) };
    },
    async commit(id, { expectedVersion, commitId, state, entries }) {
      const version = expectedVersion + 1;
      const record = encodeRecord({ version, commitId, entries });
      const won = await database.append(encodeText(id), version, encodeText(state), record);
      return won ? "committed" : "conflict";
    },
    async readLedger(id, { afterVersion, limit }) {
      const first = afterVersion + 1;
      const last = Math.min((await readHead(id, false)).version, afterVersion + limit);
      if (last < first) return [];
      const stored = await database.records(encodeText(id), first, last);
      const place = `the ledger of ${placeOf(id)}`;
      return Array.from({ length: last - afterVersion }, (_, index) =>
        decodeRecord(stored[index], first + index, place),
      );
    },
    version: async (id) => (await readHead(id, false)).version,
    async *list() {
      for (let after: string | undefined; ;) {
        const keys = await database.keys(after, IDS_PER_PAGE);
        for (const key of keys) yield decodeText(key, `an id in ${database.place}`);
        if (keys.length < IDS_PER_PAGE) return;
        after = String(keys.at(-1));
      }
    },
    delete: (id) => database.delete(encodeText(id)),
  };
}

/** Runs `setUp` on first use, once for all callers, and again on the next use if it failed. */
export function lazily<Result>(setUp: () => Promise<Result>): () => Promise<Result> {
  let pending: Promise<Result> | undefined;
  return () =>
    (pending ??= setUp().catch((error: unknown) => {
      pending = undefined;
      throw error;
    }));
}

/** Catches the likely slip, a URL or a path in place of a client, before the first call does. */
export function requireClient(client: unknown, method: string, adapter: string, example: string) {
  const found: unknown = client && Reflect.get(Object(client) as object, method);
  if (typeof found === "function") return;
  const problem = `${adapter} needs a database client, which has the method ${method}().`;
  throw new ConatusError("invalid_input", problem, `Pass one, as in ${adapter}(${example}).`);
}

/** The `prefix` of an adapter's options, which is spliced into the names of tables and keys. */
export function prefixOf(options: { readonly prefix?: unknown }, pattern: RegExp, rule: string) {
  const { prefix = "conatus", ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    const problem = `There is no storage option ${JSON.stringify(unknown)}.`;
    throw new ConatusError("invalid_input", problem, 'The only one is "prefix".');
  }
  if (typeof prefix === "string" && pattern.test(prefix)) return prefix;
  const problem = `${JSON.stringify(prefix)} cannot be a storage prefix.`;
  throw new ConatusError("invalid_input", problem, `Use ${rule}.`);
}
