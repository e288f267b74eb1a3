import { truncate } from "../../core/text.js";
import type { Commit, StorageAdapter } from "../../storage/adapter.js";

/** What a check works on. */
export interface Subject {
  /** Two handles on one store. */
  readonly first: StorageAdapter;
  readonly second: StorageAdapter;
  /** The id of a mind that does not exist yet. */
  readonly id: string;
  /** Another unused id, with this text around a part that is unique to the check. */
  readonly idWith: (before: string, after: string) => string;
  readonly damage: ((id: string) => unknown) | undefined;
  /** Aborts when the check's time is up. */
  readonly signal: AbortSignal;
}

/** One rule of the contract. It throws if the rule is broken, or says that it does not apply. */
export type Check = (subject: Subject) => Promise<"skipped" | undefined> | Promise<void>;

/** Compares JSON values, whatever the order of their keys. `what` names `actual` in the message. */
export function expectSame(what: string, actual: unknown, expected: unknown): void {
  const [found, wanted] = [canonical(actual), canonical(expected)];
  if (found === wanted) return;
  let same = 0;
  while (found[same] === wanted[same]) same++;
  const excerpt = (text: string) => truncate(same > 60 ? `…${text.slice(same - 60)}` : text, 160);
  throw new Error(`${what} was ${excerpt(found)}, and should be ${excerpt(wanted)}`);
}

function canonical(value: unknown): string {
  if (value === undefined) return "undefined";
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** A commit whose texts tell which version it is for and who made it. */
export function commitAfter(expectedVersion: number, writer = "writer"): Commit {
  const name = `${writer}-${expectedVersion + 1}`;
  const entries = [`first of ${name}`, `second of ${name}`];
  return { expectedVersion, commitId: name, state: `state of ${name}`, entries };
}

export async function mustCommit(storage: StorageAdapter, id: string, change: Commit) {
  const outcome = await storage.commit(id, change);
  expectSame(`The commit after version ${change.expectedVersion}`, outcome, "committed");
  return change;
}

/** Takes a new mind to `version`, and returns the commits that did it. */
export async function grow(storage: StorageAdapter, id: string, version: number) {
  const history: Commit[] = [];
  while (history.length < version) {
    history.push(await mustCommit(storage, id, commitAfter(history.length)));
  }
  return history;
}

export function recordOf({ expectedVersion, commitId, entries }: Commit) {
  return { version: expectedVersion + 1, commitId, entries };
}

/** The mind holds these commits and no others, by every way of asking. */
export async function expectHistory(
  storage: StorageAdapter,
  id: string,
  history: readonly Commit[],
): Promise<void> {
  const version = history.length;
  const last = history.at(-1);
  expectSame("The loaded state", await storage.load(id), last && { version, state: last.state });
  const ledger = await storage.readLedger(id, { afterVersion: 0, limit: version + 10 });
  expectSame("The ledger", ledger, history.map(recordOf));
  if (storage.version) expectSame("version()", await storage.version(id), version);
}
