// The default figures, as the engine's behaviour shows them.
import {
  createNeedsConfig,
  createNeedsState,
  needsStatus,
  runCycle,
  satisfyNeed,
} from "conatus/needs-engine";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../support/minds.js";

const now = Date.UTC(2026, 0, 5, 9);
const config = createNeedsConfig();
const context = { now, config };
const TRIALS = 4000;

const start = runCycle(createNeedsState(), {}, context).state;
/** Every need at `others`, but for one with these fields. */
const stateWith = (id, fields, others = 3) => ({
  ...start,
  needs: start.needs.map((need) => ({
    ...need,
    chosen: [],
    satisfaction: others,
    ...(need.id === id && fields),
  })),
});
const needIn = (state, id) => state.needs.find((need) => need.id === id);

/** Many cycles from one state, each with other dice. */
function trials(state, input = {}, within = context) {
  return Array.from({ length: TRIALS }, (_, seed) =>
    runCycle({ ...state, random: createNeedsState({ seed }).random }, input, within),
  );
}
const proposalsOf = (cycles) => cycles.flatMap(({ result }) => result.proposals);
const percent = (items, matches) => (100 * items.filter(matches).length) / items.length;
const expectNear = (value, expected, margin) =>
  expect(Math.abs(value - expected)).toBeLessThanOrEqual(margin);

test("the needs' importance and pace", () => {
  expect(config.catalog.map((need) => `${need.id} ${need.importance} ${need.decayHours}`)).toEqual([
    "security 10 168",
    "integrity 9 72",
    "coherence 8 24",
    "closure 7 12",
    "autonomy 6 36",
    "connection 5 8",
    "competence 4 36",
    "understanding 4 8",
    "recognition 2 48",
    "expression 1 8",
  ]);
});

test.each([
  [0.5, 100, 28.75, [0, 0, 100]],
  [1, 90, 14, [10, 20, 70]],
  [1.5, 75, 4.75, [20, 35, 45]],
  [2, 50, 1, [30, 45, 25]],
  [2.5, 25, 0.25, [45, 40, 15]],
])(
  "at %d a need acts %d times in 100, and more for its tension",
  (satisfaction, base, tension, bands) => {
    expect(config.levels[satisfaction * 2 - 1]).toEqual({ chance: base, bands });
    const proposals = proposalsOf(trials(stateWith("security", { satisfaction })));
    const chance = Math.min(100, base + (50 * tension) / 28.75);
    expect(proposals[0].chance).toBeCloseTo(chance, 1);
    expectNear((100 * proposals.length) / TRIALS, chance, 3);
    for (const [band, odds] of bands.entries())
      expectNear(
        percent(proposals, ({ action }) => Math.floor(action.impact) === band),
        odds,
        4,
      );
  },
);

test("at 3 a need never acts", () => {
  expect(proposalsOf(trials(stateWith("security", { satisfaction: 2.75 })))).toEqual([]);
});

const movesFrom = (before, after, source) =>
  Object.fromEntries(
    after.needs
      .map(({ id, satisfaction }) => [
        id,
        +(satisfaction - needIn(before, id).satisfaction).toFixed(2),
      ])
      .filter(([id, move]) => id !== source && move !== 0),
  );

// prettier-ignore
test.each([
  ["expression", { recognition: 0.25, coherence: 0.15, connection: 0.1 }, { recognition: -0.1 }],
  ["connection", { expression: 0.2, understanding: -0.05, recognition: 0.15 }, { expression: -0.15 }],
  ["competence", { recognition: 0.3, autonomy: 0.1 }, { recognition: -0.2 }],
  ["autonomy", { integrity: 0.2, expression: 0.15, coherence: 0.15 }, { integrity: -0.25, expression: -0.2, coherence: -0.1 }],
  ["understanding", { competence: 0.15, expression: 0.2, autonomy: 0.1, closure: 0.1, coherence: 0.15 }, {}],
  ["closure", { coherence: 0.2, competence: 0.15, autonomy: 0.1 }, { coherence: -0.15, autonomy: -0.1 }],
  ["coherence", { autonomy: 0.1 }, { understanding: -0.15, autonomy: -0.15 }],
  ["recognition", { connection: 0.1 }, { expression: -0.1 }],
  ["security", { autonomy: 0.1 }, { autonomy: -0.2 }],
  ["integrity", { security: 0.15 }, {}],
])("what %s moves when it is served, and once in 4 hours while it is deprived", (need, served, deprived) => {
  const before = stateWith(need, { satisfaction: 1 }, 1.5);
  expect(movesFrom(before, satisfyNeed(before, { need, impact: 1 }, context).state, need)).toEqual(served);
  for (const [agoMs, moves] of [[4 * HOUR, deprived], [4 * HOUR - 1, {}]]) {
    const pulled = stateWith(need, { satisfaction: 1, pulledAt: now - agoMs }, 1.5);
    expect(movesFrom(pulled, runCycle(pulled, {}, context).state, need)).toEqual(moves);
  }
});

test("a boost lifts no need above 2", () => {
  const before = stateWith("recognition", { satisfaction: 1.9 }, 2.5);
  const { state } = satisfyNeed(before, { need: "competence", impact: 0.1 }, context);
  expect(movesFrom(before, state, "competence")).toEqual({ recognition: 0.1 });
});

test("surplus grows by the satisfaction over 1.5, up to 48, while no need is under 1", () => {
  const anHourOn = (state, need = "recognition") =>
    needsStatus(state, { now: now + HOUR, config }).find(({ id }) => id === need).surplus;
  expect(anHourOn(stateWith("recognition", { satisfaction: 2.5 }))).toBeCloseTo(1, 1);
  expect(anHourOn(stateWith("recognition", { surplus: 47.5 }))).toBe(48);
  expect(anHourOn(stateWith("closure", { satisfaction: 0.9 }))).toBe(0);
  for (const need of ["security", "integrity", "coherence"])
    expect(anHourOn(stateWith(), need)).toBe(0);
});

test("from a surplus of 7.5 a need stakes 6: all of it on a hit, and 30% on a miss", () => {
  const left = (surplus) =>
    new Set(
      trials(stateWith("closure", { satisfaction: 2, surplus })).map(
        ({ state, result }) =>
          `${result.proposals[0]?.impulse} ${needIn(state, "closure").surplus.toFixed(1)}`,
      ),
    );
  expect(left(7.4)).toEqual(new Set(["undefined 7.4", "null 7.4"]));
  expect(left(7.5)).toEqual(new Set(["undefined 7.5", "null 5.7", "surplus 1.5"]));
});

test("a stake moves the odds of a high impact its share of the way to 60%", () => {
  const proposals = proposalsOf(trials(stateWith("closure", { satisfaction: 2, surplus: 48 })));
  const meanStake = (6 + 0.8 * 48) / 2;
  expectNear(
    percent(proposals, ({ action }) => action.impact >= 2),
    25 + (35 * meanStake) / 48,
    3,
  );
});

test.each([
  ["a day of boredom", { highImpactAt: now - DAY }, 3],
  ["a week of boredom", { highImpactAt: now - 7 * DAY }, 9],
  ["a fresh echo", { surplusHitAt: now }, 8],
  ["a half-faded echo", { surplusHitAt: now - DAY / 2 }, 4],
  ["a faded echo", { surplusHitAt: now - DAY }, 0],
  ["both at their strongest", { highImpactAt: now - 7 * DAY, surplusHitAt: now }, 12],
])("the chance to move up a band with %s", (_, fields, chance) => {
  const levels = Array(6).fill({ chance: 100, bands: [1, 0, 0] });
  const always = { now, config: createNeedsConfig({ levels, slots: 1 }) };
  const proposals = proposalsOf(
    trials(stateWith("closure", { satisfaction: 2, ...fields }), {}, always),
  );
  expectNear(
    percent(proposals, ({ action }) => action.impact >= 1),
    chance,
    chance / 6,
  );
});
