import type { Command } from "commander";
import { oneLine, truncate } from "../../core/text.js";
import { MAIN_AGENT } from "../../core/scope.js";
import { localDateTime } from "../../core/zone.js";
import type { LedgerEntry } from "../../runtime/ledger.js";
import { EXIT } from "../exit-codes.js";
import { withMind } from "../mind-command.js";
import { show } from "../output.js";

const TIME_FIELD = /^until$|At$/;
const YEAR_10000 = Date.UTC(10_000, 0);

/** A nested value by its words alone: the braces and field names are in `--json`. */
function gist(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  const parts: unknown[] = Object.values(value);
  return Array.isArray(value) ? parts.map(lead).join(",") : parts.map(gist).join(" ");
}

const lead = (item: unknown) =>
  gist(typeof item === "object" && item !== null ? Object.values(item)[0] : item);

function describeEntry(
  { at, type, tag, cursor, levels, ...fields }: LedgerEntry,
  timeZone: string,
): string {
  const details = Object.entries(fields)
    .filter(
      ([field, value]) =>
        value !== false && gist(value) !== "" && !(field === "scope" && value === MAIN_AGENT),
    )
    .map(([field, value]) => {
      const isTime = typeof value === "number" && TIME_FIELD.test(field) && value < YEAR_10000;
      const text = isTime ? localDateTime(value, timeZone) : truncate(oneLine(gist(value)), 72);
      return `${field}=${text.includes(" ") ? JSON.stringify(text) : text}`;
    });
  return `${localDateTime(at, timeZone)}  ${type.padEnd(19)}  ${details.join(" ")}`.trimEnd();
}

export function addLedger(program: Command): void {
  program
    .command("ledger")
    .description("list what has happened, oldest first; JSON Lines with --json")
    .option("--after <cursor>", "start after the entry with this cursor, as --json gives it")
    .option("--type <prefix>", 'only types that start with this, such as "action."')
    .action(
      withMind<{ after?: string; type?: string }>(
        async ({ mind, runtime, json, flags: { after, type = "" } }) => {
          for await (const entry of mind.ledger({ after })) {
            if (!entry.type.startsWith(type)) continue;
            const describe = () => describeEntry(entry, runtime.settings.timeZone);
            if (!(await show(json, entry, describe))) break;
          }
          return EXIT.ok;
        },
      ),
    );
}
