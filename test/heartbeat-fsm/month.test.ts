import { dueNotices } from "conatus/heartbeat-fsm";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { Agent, DAY, HOUR, MINUTE, NOON } from "./agent.js";

const GOALS = ["G1", "G2", "G3", "G4"];
const BEATS = 30 * 24;

/** Thirty days on the hour, with an agent that prefers research and often leaves a baton. */
function month(seed, proves) {
  const agent = new Agent({
    seed,
    goals: GOALS.map((id) => ({ id, title: id, subtasks: [`${id} one`, `${id} two`] })),
    config: { keywords: ["caching", "parsers"] },
  });
  const dice = new Random(seed);
  const log = [];
  for (let beat = 0; beat < BEATS; beat++) {
    agent.now = NOON + beat * HOUR;
    const work = agent.start();
    if (!proves(beat)) {
      agent.now += 59 * MINUTE;
      log.push({ work: agent.miss("expired", work) });
      continue;
    }
    agent.now += 10 * MINUTE;
    const type = work.outputTypes[dice.next() < 0.7 ? 0 : dice.below(work.outputTypes.length)];
    const baton = dice.next() < 0.5 ? `Baton ${beat}.` : undefined;
    const result = agent.complete(work, { type, baton, subtaskDone: dice.next() < 0.1 });
    expect(result.ok).toBe(true);
    log.push({ work, type, baton });
  }
  return { agent, log };
}

function brokenRules(log) {
  return log.flatMap(({ work, type }, index) => {
    const before = log.slice(0, index);
    const types = before.flatMap((beat) => beat.type ?? []);
    const thrice = (items, item) => items.slice(-3).filter((each) => each === item).length === 3;
    const bookish = types.slice(-10).filter((each) => each === "research").length > 5;
    const broken = [
      thrice(
        before.map((beat) => beat.work.goal),
        work.goal,
      ) && "same-goal",
      thrice(types, type) && "same-type",
      bookish && ["research", "insight", "data"].includes(type) && "too-much-research",
    ];
    return broken.filter((rule) => rule && !work.waived.includes(rule));
  });
}

function unseenBatons({ agent, log }) {
  const shown = log.map(({ work }) => `${work.title} ${work.why}`).join("\n");
  const queued = agent.state.batons.map(({ text }) => text);
  return log.filter(({ baton }) => baton && !shown.includes(baton) && !queued.includes(baton));
}

const servedTimes = (log, id) =>
  log.filter(({ work, type }) => type && work.goal === id).map(({ work }) => work.startedAt);

describe.each([1, 2, 3])("thirty days on the hour, seed %i", (seed) => {
  test("an agent that proves every beat serves every goal fairly", () => {
    const run = month(seed, () => true);
    const { log } = run;
    expect(log.filter(({ work }) => GOALS.includes(work.goal))).toHaveLength(BEATS);
    for (const id of GOALS) {
      const times = [NOON, ...servedTimes(log, id), NOON + BEATS * HOUR];
      expect((times.length - 2) / BEATS).toBeGreaterThanOrEqual(0.2);
      const waits = times.slice(1).map((at, index) => at - times[index]);
      expect(Math.max(...waits)).toBeLessThanOrEqual(DAY);
    }
    const bands = [0, 1, 2, 3, 4].map(
      (band) => log.filter(({ work }) => Math.floor(work.roll / 20) === band).length,
    );
    const chiSquare = bands.reduce((sum, seen) => sum + (seen - BEATS / 5) ** 2 / (BEATS / 5), 0);
    expect(chiSquare).toBeLessThan(13.3); // The 99th percentile for four degrees of freedom.
    expect(brokenRules(log)).toEqual([]);
    expect(log.some(({ work }) => work.waived.length > 0)).toBe(true);
    expect(unseenBatons(run)).toEqual([]);
    expect(JSON.stringify(run.agent.state).length).toBeLessThan(8000);
  });

  test("an agent that proves four beats in five keeps going and loses no goal", () => {
    const run = month(seed, (beat) => beat % 5 !== 4);
    expect(run.log.filter(({ work }) => GOALS.includes(work.goal))).toHaveLength(BEATS);
    for (const id of GOALS) {
      expect(servedTimes(run.log, id).length / (BEATS * 0.8)).toBeGreaterThanOrEqual(0.2);
      expect(run.agent.goal(id)).toMatchObject({ status: "active", health: "hot" });
    }
    expect(brokenRules(run.log)).toEqual([]);
    expect(unseenBatons(run)).toEqual([]);
  });
});

test("an agent that proves nothing earns nothing, and the owner hears once of each goal", () => {
  const { agent, log } = month(1, () => false);
  expect(GOALS.map((id) => agent.goal(id).served)).toEqual([0, 0, 0, 0]);
  expect(log.some(({ work }) => work.mode === "fallback")).toBe(true);
  expect(agent.eventsOf("goal.waiting").length).toBeGreaterThan(4 * 20);
  expect(agent.eventsOf("notice.posted")).toHaveLength(4);
  expect(dueNotices(agent.state, agent.context)[0].text).toMatch(/waits for a day/);
  expect(JSON.stringify(agent.state).length).toBeLessThan(12_000);
});

test("at a beat every ten minutes all goals are hot, and still take equal turns", () => {
  const agent = new Agent({ goals: GOALS });
  for (let beat = 0; beat < 9 * 144; beat++) agent.serve();
  for (const id of GOALS) {
    const turns = agent.eventsOf("goal.served").filter(({ goal }) => goal === id).length;
    expect(Math.abs(turns / (9 * 36) - 1)).toBeLessThan(0.1);
    expect(Math.abs(agent.goal(id).served / (7 * 36) - 1)).toBeLessThan(0.1);
  }
});

test("a goal that got ahead by a week of relays still waits no more than a day", () => {
  const agent = new Agent({ goals: GOALS });
  const times = [];
  for (let beat = 0; beat < 240; beat++) {
    agent.now = NOON + beat * HOUR;
    const work = agent.start();
    if (work.goal === "G1") times.push(agent.now);
    agent.now += 10 * MINUTE;
    const relaying = work.goal === "G1" && beat < 170;
    agent.complete(work, { baton: relaying ? `Baton ${beat}` : undefined });
  }
  const waits = times.map((at, index) => (times[index + 1] ?? agent.now) - at);
  expect(Math.max(...waits)).toBeGreaterThanOrEqual(18 * HOUR);
  expect(Math.max(...waits)).toBeLessThanOrEqual(DAY);
});
