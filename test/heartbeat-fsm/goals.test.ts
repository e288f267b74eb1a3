import { addGoal, finishGoal, releaseGoal, removeGoal, waitGoal } from "conatus/heartbeat-fsm";
import { describe, expect, test } from "vitest";
import { syncGoals } from "../../src/heartbeat-fsm/sync.js";
import { Agent, DAY, HOUR } from "./agent.js";

const defined = (id, title = id, subtasks = []) => ({ id, title, subtasks });
const ids = (agent) => agent.state.goals.map(({ id }) => id);

test("health follows the proved beats of the last seven days", () => {
  const agent = new Agent({ goals: ["A"] });
  const bands = Array.from({ length: 9 }, () => {
    const { health } = agent.goal("A");
    agent.serve();
    return health;
  });
  expect(bands).toEqual(["starved", "starved", "cold", "cold", "ok", "ok", "ok", "ok", "hot"]);
  agent.now += 7 * DAY;
  expect(agent.goal("A")).toMatchObject({ health: "starved", lastServedAt: agent.now - 7 * DAY });
});

describe("goals added by code", () => {
  test("can be added again at every start, keeping their progress", () => {
    const goal = { id: "__proto__", title: "App", subtasks: ["Test", "Test"] };
    const agent = new Agent({ goals: [goal] });
    agent.serve({ subtaskDone: true }, "catch-up");
    const { state } = agent;
    agent.run(addGoal, goal);
    expect(agent.state).toBe(state);
    agent.run(addGoal, { ...goal, subtasks: ["Plan", "Test", "Test"] });
    expect(agent.goal("__proto__").subtasks.map(({ done }) => done)).toEqual([false, true, false]);
  });

  test("wait until a time or until released, and are not chosen meanwhile", () => {
    const agent = new Agent({ goals: ["A", "B"] });
    agent.run(waitGoal, { id: "A", until: agent.now + HOUR, reason: "a review" });
    agent.run(waitGoal, { id: "B" });
    expect(agent.serve().mode).toBe("fallback");
    agent.now += HOUR;
    expect([agent.serve().goal, agent.serve().goal]).toEqual(["A", "A"]);
    agent.run(releaseGoal, { id: "B" });
    expect(agent.serve().goal).toBe("B");
  });

  test("drop their baton, with an event, when finished", () => {
    const agent = new Agent({ goals: ["A"] });
    agent.serve({ baton: "more" });
    agent.run(finishGoal, { id: "A" });
    expect(agent.state.batons).toEqual([]);
    expect(agent.eventsOf("baton.dropped")).toHaveLength(1);
  });

  test("are refused clearly", () => {
    const agent = new Agent({ goals: Array.from({ length: 100 }, (_, index) => `G${index}`) });
    expect(agent.run(addGoal, defined("more")).code).toBe("too_many_goals");
    expect(agent.run(finishGoal, { id: "nope" }).reason).toMatch(/no goal "nope".*"G0"/);
    expect(agent.run(waitGoal, { id: "G0", until: 1_800_000_000 }).code).toBe("time_passed");
    expect(() => agent.run(addGoal, { id: "G1", title: " " })).toThrow(/title: must not be blank/);
    agent.run(syncGoals, { goals: [defined("filed")] });
    expect(agent.state.problems).toEqual([expect.stringContaining('"filed" is left out')]);
  });
});

describe("a file's goals", () => {
  test("keep their history when reordered, renamed, or cut and pasted back", () => {
    const agent = new Agent({ goals: ["mine"] });
    agent.run(syncGoals, { goals: [defined("G1"), defined("G2")] });
    agent.serve({ baton: "more" });
    agent.run(syncGoals, { goals: [] });
    expect(ids(agent)).toEqual(["mine"]);
    agent.run(syncGoals, { goals: [defined("G2"), defined("G1", "Renamed")] });
    expect(ids(agent)).toEqual(["G2", "G1", "mine"]);
    expect(agent.goal("G1")).toMatchObject({ title: "Renamed", served: 1, baton: "more" });
  });

  test("leave the state alone when unchanged, and stay when the file is unreadable", () => {
    const agent = new Agent();
    const files = {
      goals: [defined("G1", "App", [{ text: "a", done: false }])],
      problems: ["odd"],
    };
    agent.run(syncGoals, files);
    const { state } = agent;
    agent.run(syncGoals, structuredClone(files));
    expect(agent.state).toBe(state);
    agent.run(syncGoals, { problems: ["unreadable"] });
    expect(ids(agent)).toEqual(["G1"]);
    expect(agent.eventsOf("goals.questioned").map(({ problem }) => problem)).toEqual([
      "odd",
      "unreadable",
    ]);
  });

  test("keep a finished subtask finished while its tick is owed", () => {
    const agent = new Agent();
    const files = { goals: [defined("G1", "App", [{ text: "a", done: false }])] };
    agent.run(syncGoals, files);
    agent.serve({ subtaskDone: true }, "catch-up");
    agent.run(syncGoals, files);
    expect(agent.goal("G1").subtasks).toEqual([{ text: "a", done: true }]);
  });

  test("keep the first open subtasks of a long list", () => {
    const agent = new Agent();
    const subtasks = Array.from({ length: 900 }, (_, at) => ({ text: `t${at}`, done: at < 300 }));
    agent.run(syncGoals, { goals: [defined("G1", "App", subtasks)] });
    expect(agent.goal("G1").subtasks).toEqual(subtasks.slice(300, 400));
  });

  test("are changed in the file, not by code", () => {
    const agent = new Agent();
    agent.run(syncGoals, { goals: [defined("G1")] });
    expect(agent.run(removeGoal, { id: "G1" }).code).toBe("goal_in_file");
    expect(agent.run(addGoal, defined("G1")).code).toBe("goal_in_file");
  });
});
