import { InvalidArgumentError } from "commander";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../core/time.js";

const UNITS_MS: Partial<Record<string, number>> = {
  m: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
};

export function parseDurationMs(typed: string): number {
  const [, count, unit = ""] =
    /^(\d{1,4}(?:\.\d+)?)\s*(m|h|d|w)(?:ins?|inutes?|ours?|ays?|eeks?)?$/.exec(typed) ?? [];
  const durationMs = Number(count) * (UNITS_MS[unit] ?? NaN);
  if (durationMs > 0) return durationMs;
  throw new InvalidArgumentError("Write it as 90m, 12h, 3d or 2w.");
}
