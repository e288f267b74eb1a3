import { redact } from "../core/redact.js";
import type { SimpleCommand } from "../core/simple-command.js";
import type { ObservedFix } from "./state.js";

const MAX_ENTRIES = 24;
const MAX_NAME_LENGTH = 40;
const MAX_DEPTH = 3;
const MAX_ARGS = 64;

const ARGUMENT_NAME = /^[\p{L}_][\p{L}_-]*\d{0,2}$/u;
/** Programs whose long flags have one dash. For the others, `-pword` is `-p` and a value. */
const ONE_DASH_WORDS = /^(?:find|javac?|go|ffmpeg|ffprobe|openssl|terraform|sqlite3|[A-Z]\w+-\w+)$/;
/** Arguments whose keys are the caller's data. */
const MAPS = /^(?:env|headers|cookies|labels|metadata|variables)$/i;

const typeOf = (value: unknown) =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;

function argumentsOf(value: unknown, path: string, depth: number): string[] {
  if (typeof value !== "object" || value === null || depth === MAX_DEPTH) return [];
  if (Array.isArray(value)) return argumentsOf(value[0], `${path}[]`, depth + 1);
  if (ArrayBuffer.isView(value)) return [];
  return Object.entries(value)
    .slice(0, MAX_ENTRIES)
    .filter(([key, item]) => item !== undefined && ARGUMENT_NAME.test(key))
    .flatMap(([key, item]) => {
      const name = path ? `${path}.${key}` : key;
      return [
        `${name}:${typeOf(item)}`,
        ...(MAPS.test(key) ? [] : argumentsOf(item, name, depth + 1)),
      ];
    });
}

function flagsOf({ name, args }: SimpleCommand): string[] {
  const end = args.indexOf("--");
  const words = args.slice(0, Math.min(MAX_ARGS, end < 0 ? Infinity : end));
  // Redacted as a command line, because a password is known by the program and flag before it.
  const line = redact(
    [name, ...words.map((word) => word.slice(0, 200).replace(/\s/g, "_"))].join(" "),
  );
  const flag = ONE_DASH_WORDS.test(name)
    ? /(?<= )--?[a-z][a-z-]*(?=[ =:]|$)/gi
    : /(?<= )(?:--[a-z][a-z\d-]*(?=[ =]|$)|-[a-z]{1,4}(?= |$)|-[a-z])/gi;
  return (line.match(flag) ?? []).map((found) => `${found}:flag`);
}

const nameOf = (entry: string) => entry.slice(0, entry.lastIndexOf(":"));

/** A call's flags and argument names, each as `name:type`. It holds none of the values. */
export function shapeOf(input: unknown, program?: SimpleCommand): string[] {
  const entries = new Set([...(program ? flagsOf(program) : []), ...argumentsOf(input, "", 0)]);
  return [...entries]
    .filter((entry) => nameOf(entry).length <= MAX_NAME_LENGTH)
    .filter((entry) => redact(nameOf(entry)) === nameOf(entry))
    .slice(0, MAX_ENTRIES);
}

export function compareShapes(failed: readonly string[], worked: readonly string[]): ObservedFix {
  const [before, after] = [failed.map(nameOf), worked.map(nameOf)];
  // A name that only one side has may have been cut from the other, if that one is full.
  const only = (names: string[], others: string[]) =>
    others.length < MAX_ENTRIES ? names.filter((name) => !others.includes(name)).slice(0, 6) : [];
  return {
    added: only(after, before),
    removed: only(before, after),
    retyped: worked
      .filter((entry) => before.includes(nameOf(entry)) && !failed.includes(entry))
      .filter((entry) => redact(entry) === entry)
      .slice(0, 6),
  };
}

/** Whether the two calls differed in shape at all. */
export function isTelling(fix: ObservedFix | undefined): fix is ObservedFix {
  return fix !== undefined && fix.added.length + fix.removed.length + fix.retyped.length > 0;
}
