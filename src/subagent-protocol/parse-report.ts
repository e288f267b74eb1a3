import { type Outcome, type Refusal, refuse } from "../core/outcome.js";
import { oneLine } from "../core/text.js";
import { describeIssues } from "../core/validate.js";
import type { Subagent } from "./state.js";
import { describeFormat, MAX_REPORT_BYTES, type Report, reportSchema } from "./wire.js";

const MAX_NESTING = 64;

const invalid = (problem: string) => refuse("invalid_report", problem);

/**
 * Reads a report from an object, or from JSON text that may stand in a code fence. Never throws:
 * anything else, over 64 KiB or nested deeper than 64 is refused with the right shape.
 */
export function parseReport(input: unknown): Outcome<{
  /** The report, as plain JSON that shares nothing with the input. */
  readonly report: Report;
}> {
  const read = readReport(input);
  return read.ok ? read : withFormat(read);
}

/** A refusal that goes on to show the format, with the sender's own ids if it is known. */
export function withFormat({ code, reason }: Refusal, sender?: Subagent): Refusal {
  return refuse(code, `${reason} ${describeFormat(sender?.id, sender?.address)}`);
}

export function readReport(input: unknown): Outcome<{ report: Report }> {
  let value: unknown;
  try {
    // An object goes through JSON too, so that it is judged as it will be stored.
    const json = typeof input === "string" ? input : JSON.stringify(input);
    if (isTooLarge(json)) {
      return refuse(
        "report_too_large",
        "A report may be 64 KiB at most. Write the body to a file and report its path.",
      );
    }
    value = JSON.parse(unfenced(json.trim()));
  } catch {
    return invalid("That is not JSON.");
  }
  if (nestsDeeperThan(MAX_NESTING, value)) {
    return invalid(`A report may nest ${MAX_NESTING} levels at most. Flatten it.`);
  }
  const parsed = reportSchema.safeParse(value);
  if (parsed.success) return { ok: true, report: parsed.data };
  return invalid(`That is not a report (${oneLine(describeIssues(parsed.error).join("; "))}).`);
}

function isTooLarge(json: string): boolean {
  if (json.length * 3 <= MAX_REPORT_BYTES) return false;
  return json.length > MAX_REPORT_BYTES || new TextEncoder().encode(json).length > MAX_REPORT_BYTES;
}

function unfenced(text: string): string {
  const [opening, fence] = /^(`{3,}|~{3,})[ \t]*\w*/.exec(text) ?? [];
  if (!opening || !fence || !text.endsWith(fence)) return text;
  return text.slice(opening.length, -fence.length);
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(levels - 1, item));
}
