import { ConatusError } from "../core/error.js";
import { redactedJson } from "../core/redact.js";
import type { MindEvent } from "../core/transition.js";
import type { Step } from "../mind/step.js";
import type { PatientStorage } from "./patient-storage.js";

/** An event as the ledger keeps it, with its secrets redacted. */
export interface LedgerEntry extends MindEvent {
  /** When it happened, in epoch milliseconds. */
  readonly at: number;
  /** The mind's `tag` at the time. */
  readonly tag: string;
  /** Its place in the ledger. Pass it as `after` to read on from here. */
  readonly cursor: string;
}

const PAGE = 256;

export function encodeEntries({ events, now, settings }: Step): string[] {
  return events.map(({ type, ...fields }) =>
    redactedJson({ at: now, type, tag: settings.tag, ...fields }),
  );
}

export function decodeEntry(text: string, version: number, index: number): LedgerEntry {
  const cursor = `${version}.${index}`;
  try {
    const entry = JSON.parse(text) as Partial<LedgerEntry>;
    const { at, type, tag } = entry;
    if (typeof at !== "number" || typeof type !== "string" || typeof tag !== "string")
      throw new Error("not an entry");
    return { ...entry, at, type, tag, cursor };
  } catch (cause) {
    const fix = `Restore the store from a backup, or read on after the cursor ${cursor}.`;
    throw new ConatusError("corrupt_store", `The ledger entry at ${cursor} is damaged.`, fix, {
      cause,
    });
  }
}

function parseCursor(cursor: string): [version: number, index: number] {
  const [, version, index] = /^([1-9]\d{0,14})\.(\d+)$/.exec(cursor) ?? [];
  if (index !== undefined) return [Number(version), Number(index)];
  throw new ConatusError(
    "invalid_input",
    `"${cursor}" is not a ledger cursor.`,
    'Pass the cursor of an entry, such as "12.0".',
  );
}

/** Every entry after a cursor, oldest first, a page in memory at a time. */
export async function* readLedger(
  storage: PatientStorage,
  after: string | undefined,
): AsyncGenerator<LedgerEntry> {
  const [firstVersion, lastRead] = after === undefined ? [1, -1] : parseCursor(after);
  for (let afterVersion = firstVersion - 1; ;) {
    const records = await storage.readLedger(afterVersion, PAGE);
    if (records.length === 0) return;
    for (const { version, entries } of records) {
      for (const [index, text] of entries.entries()) {
        if (version > firstVersion || index > lastRead) yield decodeEntry(text, version, index);
      }
      afterVersion = version;
    }
  }
}
