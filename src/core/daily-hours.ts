import { DAY_MS, HOUR_MS, MINUTE_MS } from "./time.js";
import { offsetSpanAt } from "./zone.js";

/** Hours that come round each day on the local clock. They may run past midnight. */
export interface DailyHours {
  /** The first minute inside, as `HH:mm`. */
  readonly start: string;
  /** The first minute outside, as `HH:mm`. */
  readonly end: string;
}

const timeOfDay = (text: string) =>
  Number(text.slice(0, 2)) * HOUR_MS + Number(text.slice(3)) * MINUTE_MS;
const withinDay = (ms: number) => ((ms % DAY_MS) + DAY_MS) % DAY_MS;
const lengthOf = (hours: DailyHours) => withinDay(timeOfDay(hours.end) - timeOfDay(hours.start));

export function isWithin(hours: DailyHours, at: number, timeZone: string): boolean {
  const wall = at + offsetSpanAt(at, timeZone).offsetMs;
  return withinDay(wall - timeOfDay(hours.start)) < lengthOf(hours);
}

/** The first instant after `at` at which the hours begin or end. `start` must differ from `end`. */
export function nextBoundary(hours: DailyHours, at: number, timeZone: string): number {
  const inside = isWithin(hours, at, timeZone);
  const boundary = timeOfDay(inside ? hours.end : hours.start);
  let next = at;
  do {
    const { offsetMs, until } = offsetSpanAt(next, timeZone);
    next = Math.min(until, next + (withinDay(boundary - next - offsetMs) || DAY_MS));
  } while (isWithin(hours, next, timeZone) === inside);
  return next;
}

/** How many milliseconds between two instants fall inside the hours, without walking the days. */
export function timeWithin(hours: DailyHours, from: number, to: number, timeZone: string): number {
  const start = timeOfDay(hours.start);
  const length = lengthOf(hours);
  const accrued = (wall: number) => {
    const days = Math.floor((wall - start) / DAY_MS);
    return days * length + Math.min(length, wall - start - days * DAY_MS);
  };
  let total = 0;
  for (let at = from; at < to;) {
    const { offsetMs, until } = offsetSpanAt(at, timeZone);
    const end = Math.min(to, until);
    total += accrued(end + offsetMs) - accrued(at + offsetMs);
    at = end;
  }
  return total;
}
