import { ConatusError } from "../core/error.js";

/** A clock that moves only when told to. Call it for the time, as a mind does. */
export interface FakeClock {
  (): number;
  /** Moves it by some milliseconds. */
  advance(ms: number): void;
  /** Sets it to epoch milliseconds or an ISO time. */
  set(time: number | string): void;
}

function toEpochMs(time: number | string): number {
  const ms = typeof time === "string" ? Date.parse(time) : time;
  if (Number.isFinite(ms)) return ms;
  throw new ConatusError(
    "invalid_input",
    `${String(time)} is not a time.`,
    "Give epoch milliseconds or an ISO time.",
  );
}

/** A {@link FakeClock}, by default at 09:00 UTC on Monday 5 January 2026. */
export function fakeClock(start: number | string = "2026-01-05T09:00:00Z"): FakeClock {
  let now = toEpochMs(start);
  return Object.assign(() => now, {
    advance: (ms: number) => void (now = toEpochMs(now + ms)),
    set: (time: number | string) => void (now = toEpochMs(time)),
  });
}
