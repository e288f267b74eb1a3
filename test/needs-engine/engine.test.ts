import {
  createNeedsConfig,
  createNeedsState,
  forecastNeed,
  needsStatus,
  runCycle,
  satisfyNeed,
  tension,
} from "conatus/needs-engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deepFreeze } from "../support/freeze.js";
import { DAY, HOUR } from "../support/minds.js";

const config = createNeedsConfig();
const START = Date.UTC(2026, 0, 5, 9);
const seeds = Array.from({ length: 20 }, (_, seed) => seed);

/** Each proposal of some days, with its time since the start. */
function simulate(seed, days, stepMs, diligent = true) {
  const proposals = [];
  let state = createNeedsState({ seed });
  for (let at = 0; at <= days * DAY; at += stepMs) {
    const context = { now: START + at, config };
    const cycle = runCycle(state, {}, context);
    state = cycle.state;
    for (const proposal of cycle.result.proposals) {
      proposals.push({ ...proposal, at });
      if (diligent)
        state = satisfyNeed(
          state,
          { need: proposal.need, impact: proposal.action.impact },
          context,
        ).state;
    }
  }
  return proposals;
}

test("importance counts only in crisis", () => {
  expect([3, 2, 0.5].map((satisfaction) => tension({ satisfaction, importance: 10 }))).toEqual([
    0, 1, 28.75,
  ]);
});

test("a lower crisis threshold makes importance count sooner", () => {
  expect(tension({ satisfaction: 2, importance: 10, crisisThreshold: 0.5 })).toBe(3.5);
});

test("decay and its forecast follow a night that daylight saving shortens", () => {
  const paris = createNeedsConfig({ timeZone: "Europe/Paris" });
  const [evening, morning] = [
    Date.parse("2026-03-28T22:00+01:00"),
    Date.parse("2026-03-29T06:00+02:00"),
  ];
  const context = { now: evening, config: paris };
  const { state } = runCycle(createNeedsState(), {}, context);
  const satisfaction = 2 - 3.5 / 8;
  expect(needsStatus(state, { now: morning, config: paris }).at(-1).satisfaction).toBeCloseTo(
    satisfaction,
  );
  expect(forecastNeed(state, { need: "expression", satisfaction }, context)).toBe(morning);
});

test("bounds hold, inputs stay as they are, and state survives JSON", () => {
  const steps = fc.array(
    fc.tuple(fc.integer({ min: -HOUR, max: DAY }), fc.constantFrom(...config.catalog), fc.nat(3)),
  );
  fc.assert(
    fc.property(steps, (list) => {
      let [state, now] = [createNeedsState(), START];
      for (const [gap, { id }, impact] of list) {
        const context = { now: (now += gap), config };
        const cycle = runCycle(deepFreeze(state), {}, context);
        expect(runCycle(JSON.parse(JSON.stringify(state)), {}, context)).toEqual(cycle);
        state = satisfyNeed(deepFreeze(cycle.state), { need: id, impact }, context).state;
        expect(
          state.needs.every(
            (need) =>
              need.satisfaction >= 0.5 &&
              need.satisfaction <= 3 &&
              need.surplus >= 0 &&
              need.surplus <= 48,
          ),
        ).toBe(true);
      }
    }),
    { numRuns: 30 },
  );
});

test("decay does not depend on the size of a step", () => {
  const zoned = createNeedsConfig({
    timeZone: "America/New_York",
    catalog: { integrity: { effects: { security: false } } },
  });
  const settle = (state, now) =>
    satisfyNeed(state, { need: "integrity", impact: 0 }, { now, config: zoned }).state;
  fc.assert(
    fc.property(fc.array(fc.nat(9 * HOUR), { minLength: 1 }), (gaps) => {
      let now = Date.UTC(2026, 2, 7, 12);
      const first = settle(createNeedsState(), now);
      const stepped = gaps.reduce((state, gap) => settle(state, (now += gap)), first);
      for (const [index, { satisfaction }] of settle(first, now).needs.entries())
        expect(stepped.needs[index].satisfaction).toBeCloseTo(satisfaction, 9);
    }),
  );
});

test.each([
  [0.5, 4],
  [2, 8],
])("with a beat every %s hours no need waits over %s days", (hours, days) => {
  const waits = seeds.flatMap((seed) => {
    const proposals = simulate(seed, 30, hours * HOUR);
    return config.catalog.flatMap(({ id }) => {
      const times = [
        0,
        ...proposals.filter(({ need }) => need === id).map(({ at }) => at),
        30 * DAY,
      ];
      return times.slice(1).map((at, index) => (at - times[index]) / DAY);
    });
  });
  expect(Math.max(...waits)).toBeLessThanOrEqual(days);
});

test("a well-served agent is spontaneous within about two days, and never on its first run", () => {
  const firsts = seeds.map(
    (seed) => simulate(seed, 5, HOUR / 2).find(({ impulse }) => impulse).at / DAY,
  );
  expect(Math.min(...firsts)).toBeGreaterThan(0);
  expect(Math.max(...firsts)).toBeLessThan(2.5);
});

test("a starved agent is never spontaneous", () => {
  const proposals = seeds.flatMap((seed) => simulate(seed, 7, HOUR, false));
  expect(proposals.filter(({ impulse, at }) => impulse && at > 8 * HOUR)).toEqual([]);
});

test("a seed gives the same first day in every release", () => {
  const day = simulate(1, 1, 6 * HOUR).map(
    ({ at, need, action }) => `${at / HOUR}h ${need} ${action.id}`,
  );
  expect(day).toMatchInlineSnapshot(`
    [
      "0h security list-access",
      "0h integrity note-doubt",
      "0h coherence resolve-contradiction",
      "6h closure finish-oldest",
      "12h connection help-someone",
      "12h understanding research-question",
      "12h expression write-essay",
    ]
  `);
});

test("each default need has 8 to 11 actions, in all three bands", () => {
  for (const { actions } of config.catalog) {
    expect(actions.length).toBeGreaterThanOrEqual(8);
    expect(actions.length).toBeLessThanOrEqual(11);
    expect(new Set(actions.map(({ impact }) => Math.floor(impact)))).toEqual(new Set([0, 1, 2]));
  }
});

test("a need at the floor for 48 hours is forced, one in a cycle", () => {
  const forced = simulate(1, 2, HOUR, false).filter((proposal) => proposal.forced);
  expect(forced).toMatchObject([{ at: 2 * DAY, rank: 1, roll: null, satisfaction: 0.5 }]);
});
