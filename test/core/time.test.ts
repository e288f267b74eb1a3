import fc from "fast-check";
import { expect, test } from "vitest";
import { isWithin, nextBoundary, timeWithin } from "../../src/core/daily-hours.js";
import { hashText } from "../../src/core/hash.js";
import { Random, seedState } from "../../src/core/random.js";
import { localDateTime, nextMidnight } from "../../src/core/zone.js";
import { HOUR, MINUTE } from "../support/minds.js";

const zone = fc.constantFrom(
  "UTC",
  "America/Los_Angeles",
  "Asia/Kathmandu",
  "Australia/Lord_Howe",
  "America/Santiago",
);
const QUARTER = 15 * MINUTE;
const DST_EVES = ["2026-03-07", "2026-10-31", "2026-04-03", "2026-09-05", "2026-10-02"].map(
  Date.parse,
);
const instant = fc
  .tuple(fc.constantFrom(...DST_EVES), fc.nat(300))
  .map(([day, quarters]) => day + quarters * QUARTER);
const timeOfDay = fc
  .nat(47)
  .map((half) => `${String(half >> 1).padStart(2, "0")}:${half % 2 ? "30" : "00"}`);
const hours = fc
  .record({ start: timeOfDay, end: timeOfDay })
  .filter(({ start, end }) => start !== end);

test("local time agrees with Intl", () => {
  fc.assert(
    fc.property(instant, zone, (at, timeZone) => {
      expect(localDateTime(at, timeZone)).toBe(
        new Date(at).toLocaleString("sv-SE", { timeZone }).slice(0, 16),
      );
    }),
  );
});

test("the time within daily hours is what counting the quarters gives", () => {
  fc.assert(
    fc.property(hours, instant, fc.nat(300), zone, (window, from, quarters, timeZone) => {
      const inside = Array.from({ length: quarters }, (_, index) =>
        isWithin(window, from + index * QUARTER, timeZone),
      );
      expect(timeWithin(window, from, from + quarters * QUARTER, timeZone)).toBe(
        inside.filter(Boolean).length * QUARTER,
      );
    }),
  );
});

test("the next boundary is the first moment on the other side", () => {
  fc.assert(
    fc.property(hours, instant, zone, (window, at, timeZone) => {
      let expected = at;
      while (isWithin(window, expected, timeZone) === isWithin(window, at, timeZone))
        expected += QUARTER;
      expect(nextBoundary(window, at, timeZone)).toBe(expected);
    }),
  );
});

test("the next midnight starts the next day, also where the clocks skip it", () => {
  fc.assert(
    fc.property(instant, zone, (at, timeZone) => {
      const midnight = nextMidnight(at, timeZone);
      const day = (time) => localDateTime(time, timeZone).slice(0, 10);
      expect(midnight - at).toBeLessThanOrEqual(25 * HOUR);
      expect(day(midnight - 1)).toBe(day(at));
      expect(day(midnight)).not.toBe(day(at));
    }),
  );
});

test("the generator resumes from its state and spreads evenly", () => {
  const random = new Random(seedState("seed", "stream"));
  const tenths = Array(10).fill(0);
  for (let draw = 0; draw < 20_000; draw++) tenths[random.below(10)]++;
  expect(Math.max(...tenths) - Math.min(...tenths)).toBeLessThan(200);
  expect(new Random(random.state).next()).toBe(random.next());
});

test("hashes and seeds, which stored state holds, never change", () => {
  expect([hashText("conatus"), new Random(seedState(1, "needs")).below(1e6)])
    .toMatchInlineSnapshot(`
    [
      "f61c76cdfa09c254",
      18973,
    ]
  `);
});
