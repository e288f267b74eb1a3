import { InvalidArgumentError } from "commander";
import * as z from "zod";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../core/time.js";
import { instantOf } from "../core/zone.js";

const UNITS_MS: Partial<Record<string, number>> = {
  m: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
};

export const DURATION_FORMS = "90m, 12h, 3d or 2w";
export const TIME_FORMS = '2027-01-31 or "2027-01-31 09:00"';

export function readDurationMs(typed: string): number | undefined {
  const [, count, unit = ""] =
    /^(\d{1,4}(?:\.\d+)?)\s*(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?$/.exec(typed) ?? [];
  const durationMs = Math.round(Number(count) * (UNITS_MS[unit] ?? NaN));
  return durationMs > 0 ? durationMs : undefined;
}

/** An ISO date or time, in the zone unless it has an offset. Any other form could be misread. */
export function readInstant(typed: string, timeZone: string): number | undefined {
  const iso = typed.length === 10 ? `${typed}T00:00` : typed.replace(" ", "T");
  const whole = iso.replace(/(T\d\d:\d\d)(?!:)/, "$1:00");
  if (!z.iso.datetime({ offset: true, local: true }).safeParse(whole).success) return undefined;
  return /(?:Z|[+-]\d\d:\d\d)$/.test(whole)
    ? Date.parse(whole)
    : instantOf(Date.parse(`${whole}Z`), timeZone);
}

export function parseDurationMs(typed: string): number {
  const durationMs = readDurationMs(typed);
  if (durationMs !== undefined) return durationMs;
  throw new InvalidArgumentError(`Write it as ${DURATION_FORMS}.`);
}

export function parseCount(typed: string): number {
  if (/^\d{1,9}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("Give a whole number.");
}

/** For a flag that can be repeated. */
export const collect = (value: string, values: readonly string[] = []) => [...values, value];
