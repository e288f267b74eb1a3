import {
  createNeedsConfig,
  createNeedsState,
  missForcedAction,
  needsStatus,
  runCycle,
  satisfyNeed,
} from "conatus/needs-engine";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../support/minds.js";

const START = Date.UTC(2026, 0, 5, 9);
const at = (sinceMs, options) => ({ now: START + sinceMs, config: createNeedsConfig(options) });
const first = (options, seed) => runCycle(createNeedsState({ seed }), {}, at(0, options));
const considered = ({ result }) =>
  [...result.proposals, ...result.passedOver]
    .sort((one, other) => one.rank - other.rank)
    .map(({ need }) => need);
const forcedIn = ({ result }) =>
  result.proposals.filter(({ forced }) => forced).map(({ need }) => need);

test("a clock that steps back changes nothing", () => {
  const { state } = runCycle(first().state, {}, at(DAY));
  expect(needsStatus(state, at(HOUR))).toEqual(needsStatus(state, at(DAY)));
});

test("of needs with the same tension, the one served least recently goes first", () => {
  const options = {
    catalog: { connection: { effects: { understanding: false, expression: false } } },
  };
  const { state } = satisfyNeed(
    first(options).state,
    { need: "connection", impact: 0 },
    at(1, options),
  );
  const level = {
    ...state,
    needs: state.needs.map((need) => ({
      ...need,
      satisfaction: need.id === "connection" || need.id === "expression" ? 2 : 3,
    })),
  };
  expect(considered(runCycle(level, {}, at(1, options))).slice(0, 2)).toEqual([
    "expression",
    "connection",
  ]);
});

test("stored needs survive a change of the catalog, and a removed one can return", () => {
  const { state } = satisfyNeed(first().state, { need: "security", impact: 1 }, at(0));
  const changed = { catalog: { security: false, play: { importance: 1, decayHours: 5 } } };
  const without = runCycle(state, {}, at(0, changed)).state;
  expect(needsStatus(without, at(0, changed)).at(-1)).toMatchObject({
    id: "play",
    satisfaction: 2,
  });
  expect(needsStatus(without, at(0))[0]).toMatchObject({ id: "security", satisfaction: 3 });
});

test("an effect on an unknown need is a config error", () => {
  const catalog = { security: { effects: { luck: { onAction: 1 } } } };
  expect(() => createNeedsConfig({ catalog })).toThrow(/catalog.security.effects.luck/);
});

/** A catalog in which only `play` is considered, and acts whenever it is. */
const playing = (actions, options) => ({
  slots: 1,
  initialSatisfaction: 0.5,
  catalog: { play: { importance: 100, decayHours: 1, actions } },
  ...options,
});
const chosen = (cycle) => cycle.result.proposals[0].action.id;
const seeds = Array.from({ length: 600 }, (_, seed) => seed);

test("an empty band falls to the nearest, past actions that weigh 0 or are external", () => {
  const actions = {
    low: { title: "Low", impact: 0.5 },
    mid: { title: "Mid", impact: 1 },
    never: { title: "Never", impact: 2, weight: 0 },
    outside: { title: "Outside", impact: 2, external: true },
  };
  expect(chosen(first(playing(actions)))).toBe("outside");
  expect(chosen(first(playing(actions, { externalActions: false })))).toBe("mid");
});

test.each([
  [DAY - 1, 1 / 6],
  [DAY, 1 / 2],
])("%d ms after it was chosen, one of two actions comes again at odds of %d", (laterMs, odds) => {
  const { config } = at(
    0,
    playing({ one: { title: "One", impact: 2 }, two: { title: "Two", impact: 2 } }),
  );
  const repeats = seeds.filter((seed) => {
    const cycle = runCycle(createNeedsState({ seed }), {}, { now: START, config });
    return chosen(cycle) === chosen(runCycle(cycle.state, {}, { now: START + laterMs, config }));
  });
  expect(repeats.length / seeds.length).toBeCloseTo(odds, 1);
});

test("a starved need rests for a day once two forced actions have expired", () => {
  let { state } = first();
  const [need] = forcedIn(runCycle(state, {}, at(2 * DAY)));
  state = missForcedAction(state, { need }, at(2 * DAY)).state;
  expect(forcedIn(runCycle(state, {}, at(2 * DAY)))).toEqual([need]);
  state = missForcedAction(state, { need }, at(2 * DAY)).state;
  expect(considered(runCycle(state, {}, at(3 * DAY - 1)))).not.toContain(need);
  expect(considered(runCycle(state, {}, at(3 * DAY)))).toContain(need);
});

test.each([
  [["play"], 1, 1],
  [[], 0, 1],
  [[], 1, 0],
])("%j is forced at importance %d with an action of weight %d", (forced, importance, weight) => {
  const others = Object.fromEntries(createNeedsConfig().catalog.map(({ id }) => [id, false]));
  const actions = { only: { title: "Only", impact: 2, weight } };
  const options = { catalog: { ...others, play: { importance, decayHours: 1, actions } } };
  expect(forcedIn(runCycle(first(options).state, {}, at(2 * DAY, options)))).toEqual(forced);
});
