import { createTestMind } from "conatus/testing";
import { expect, test } from "vitest";
import { DAY, entriesOf, HOUR, MINUTE, prove } from "../support/minds.js";

const GOALS = ["G1", "G2", "G3", "G4"];
const HOURS = 30 * 24;
const modules = ["execution-gate", "heartbeat-fsm"];

/** Thirty days of beats on the hour. The agent prefers research, and leaves a baton now and then. */
async function month({ proves, goals = GOALS, config }) {
  const world = createTestMind({
    goals: goals.map((id) => ({ id, title: `Goal ${id}`, subtasks: ["One", "Two"] })),
    config: { goals: { keywords: ["caching"] }, ...config },
  });
  const { mind, clock, workspace } = world;
  const start = clock();
  const [beats, batons] = [[], []];
  for (let hour = 0, turn = 0; hour < HOURS; hour++) {
    clock.set(start + hour * HOUR);
    const beat = await mind.beat();
    beats.push(beat);
    if (beat.status !== "act" || !proves(turn++)) continue;
    clock.advance(10 * MINUTE);
    for (const action of beat.actions) {
      if (action.source !== "goal") {
        await prove(world, action);
        continue;
      }
      const { id, fileName, outputTypes } = action;
      const baton = turn % 3 === 0 ? `Carry on from ${id}.` : undefined;
      const output = { type: outputTypes[0], summary: `Did ${id}`, baton };
      workspace.write(fileName, `The work for ${id}.`);
      const evidence = { kind: "file_created", path: fileName };
      expect(await mind.complete(id, { evidence, output })).toEqual({ ok: true });
      if (baton) batons.push(baton);
    }
  }
  return { ...world, start, beats, batons, served: await entriesOf(mind, "goal.served") };
}

test("beside the needs, a month on the hour serves every goal fairly and loses no baton", async () => {
  const { mind, start, beats, batons, served } = await month({ proves: () => true });
  expect(served).toHaveLength(HOURS);
  expect(beats.some(({ actions }) => actions.some(({ need }) => need))).toBe(true);
  for (const id of GOALS) {
    const times = served.filter(({ goal }) => goal === id).map(({ at }) => at);
    expect(times.length / HOURS).toBeGreaterThanOrEqual(0.2);
    const waits = [...times, start + HOURS * HOUR].map((at, i) => at - (times[i - 1] ?? start));
    expect(Math.max(...waits)).toBeLessThanOrEqual(DAY);
  }

  const chosen = await entriesOf(mind, "goal.chosen");
  for (const fifth of [0, 1, 2, 3, 4]) {
    const rolls = chosen.filter(({ roll }) => Math.floor(roll / 20) === fifth);
    expect(rolls.length / HOURS).toBeCloseTo(0.2, 1);
  }
  const fourths = (field) =>
    chosen.filter((_, at) => [1, 2, 3].every((n) => served[at - n]?.[field] === served[at][field]));
  expect(fourths("goal")).toEqual([]);
  expect(fourths("outputType").length).toBeGreaterThan(0);
  for (const { waived } of fourths("outputType")) expect(waived).toContain("same-type");

  const held = (await mind.goals.list()).map(({ baton }) => baton);
  const seen = [...beats.map(({ briefing }) => briefing), ...held].join("\n");
  expect(batons.filter((baton) => !seen.includes(baton))).toEqual([]);
});

test("an agent that proves four beats in five keeps going, and no goal is lost", async () => {
  const proves = (turn) => turn % 5 !== 4;
  const { mind, beats, served } = await month({ proves, config: { modules } });
  expect(beats.filter(({ status }) => status === "rest")).toEqual([]);
  expect(served.length).toBeGreaterThan(0.6 * HOURS);
  for (const goal of await mind.goals.list()) {
    expect(goal).toMatchObject({ status: "active", health: "hot" });
    const share = served.filter((entry) => entry.goal === goal.id).length / served.length;
    expect(share).toBeGreaterThanOrEqual(0.2);
  }
});

test.each([[GOALS], [["G1"]]])(
  "an agent that proves nothing for %j is woken about once a day, and the owner hears once",
  async (goals) => {
    const { mind, beats } = await month({ proves: () => false, goals });
    const wakes = beats.slice(-20 * 24).filter(({ status }) => status !== "rest");
    expect(wakes.length).toBeGreaterThanOrEqual(17);
    expect(wakes.length).toBeLessThanOrEqual(20);
    expect(await entriesOf(mind, "goal.waiting")).not.toEqual([]);
    expect(await entriesOf(mind, "notice.posted")).toMatchObject([
      { text: expect.stringContaining("woken less") },
    ]);
    expect(await mind.goals.list()).toMatchObject(goals.map((id) => ({ id, served: 0 })));
  },
);
