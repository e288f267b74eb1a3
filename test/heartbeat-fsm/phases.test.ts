import {
  addGoal,
  completeBeat,
  finishGoal,
  releaseGoal,
  startBeat,
  stepBeat,
  waitGoal,
} from "conatus/heartbeat-fsm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { syncGoals } from "../../src/heartbeat-fsm/sync.js";
import { heartbeatStateSchema } from "../../src/heartbeat-fsm/state-schema.js";
import { Agent, HOUR, PROOF } from "./agent.js";

const PHASES = [
  "read-state",
  "choose-mode",
  "choose-action",
  "execute",
  "deliver",
  "update",
  "self-check",
];
const output = { type: "tool", summary: "A tool", baton: "Go on" };

const restarted = (state) => heartbeatStateSchema.parse(JSON.parse(JSON.stringify(state)));

test("the seven phases run in order, and every other step is refused", () => {
  const agent = new Agent({ goals: ["A"] });
  const step = (phase) => agent.run(stepBeat, { phase, id: "a", proof: PROOF, output });
  for (const phase of PHASES) {
    const { state } = agent;
    for (const other of PHASES.filter((each) => each !== phase)) {
      expect(step(other).code).toBe("out_of_order");
    }
    expect(agent.state).toBe(state);
    expect(step(phase)).toEqual({ ok: true });
  }
  expect(agent.state.beat).toEqual({ phase: "read-state" });
  expect(agent.goal("A").served).toBe(1);
});

test("a failed self-check returns to execute with nothing credited", () => {
  const agent = new Agent({ goals: ["A"] });
  const results = PHASES.map((phase) => agent.run(stepBeat, { phase, id: "a", proof: PROOF }));
  expect(results.at(-1).code).toBe("output_missing");
  expect(agent.state.beat.phase).toBe("execute");
  expect(agent.goal("A").served).toBe(0);
});

test("starting again returns the open work for its id, and supersedes it for another", () => {
  const agent = new Agent({ goals: ["A"] });
  const work = agent.start();
  const { state } = agent;
  expect(agent.run(startBeat, { id: work.id }).work).toBe(work);
  expect(agent.state).toBe(state);
  agent.serve();
  expect(agent.state.history[0]).toMatchObject({ id: work.id, outcome: "superseded" });
  expect(agent.run(startBeat, { id: work.id }).code).toBe("duplicate_beat");
});

const id = fc.constantFrom("A", "B", "constructor");
const anyOutput = fc.record(
  {
    type: fc.constantFrom("research", "tool", "data"),
    baton: fc.constantFrom("more", "other", null, undefined),
    subtaskDone: fc.boolean(),
    learned: fc.string(),
    notice: fc.record({
      level: fc.constantFrom("routine", "valuable", "major"),
      text: fc.string(),
    }),
  },
  { requiredKeys: [] },
);
const move = (arbitrary, act) => arbitrary.map((value) => (agent) => act(agent, value));
const moves = fc.array(
  fc.oneof(
    move(anyOutput, (agent, made) => agent.complete(agent.start(), made)),
    move(fc.constantFrom("expired", "deferred", "dropped"), (agent, how) => agent.miss(how)),
    move(
      anyOutput,
      (agent, made) => agent.state.unproved[0] && agent.complete(agent.state.unproved[0], made),
    ),
    move(fc.nat(30), (agent, hours) => (agent.now += hours * HOUR)),
    move(id, (agent, id) => agent.run(addGoal, { id, title: id, subtasks: ["one", "two"] })),
    move(fc.tuple(fc.constantFrom(waitGoal, releaseGoal, finishGoal), id), (agent, [change, id]) =>
      agent.run(change, { id }),
    ),
    move(fc.subarray(["G1", "G2"]), (agent, ids) => {
      const subtasks = [{ text: "step", done: false }];
      agent.run(syncGoals, { goals: ids.map((id) => ({ id, title: id, subtasks })) });
    }),
    move(fc.nat(6), (agent, steps) => {
      for (let step = 0; step < steps; step++) {
        const { phase } = agent.state.beat;
        agent.run(stepBeat, { phase, id: `step-${++agent.beats}`, proof: PROOF, output });
      }
    }),
  ),
  { maxLength: 40, size: "max" },
);

test("in any reachable state with a goal, a beat yields work, and the state is plain JSON", () => {
  fc.assert(
    fc.property(fc.nat(), moves, (seed, acts) => {
      const agent = new Agent({ seed, goals: ["A"] });
      for (const act of acts) {
        act(agent);
        expect(restarted(agent.state)).toStrictEqual(agent.state);
        const { result } = startBeat(agent.state, { id: "probe" }, agent.context);
        expect(result.work.id).toBe("probe");
        expect(result.work.outputTypes).not.toEqual([]);
        const active = agent.state.goals.filter(({ id }) => agent.goal(id).status === "active");
        expect(active.length > 0 ? active.map(({ id }) => id) : [undefined]).toContain(
          result.work.goal,
        );
      }
    }),
    { numRuns: 60 },
  );
});

test("from any reachable state, a restart at any phase ends where no restart would", () => {
  fc.assert(
    fc.property(fc.nat(), moves, (seed, acts) => {
      const agent = new Agent({ seed, goals: ["A"] });
      for (const act of acts) act(agent);
      agent.miss("dropped");
      const { state: before, context } = agent;
      const started = startBeat(before, { id: "last" }, context);
      const type = started.result.work.outputTypes[0];
      const input = { id: "last", proof: PROOF, output: { ...output, type, summary: "Last" } };
      const expected = completeBeat(started.state, input, context).state;
      expect(expected.history.at(-1)).toMatchObject({ id: "last", outcome: "proved" });

      let state = before;
      for (const [index, phase] of PHASES.entries()) {
        const loaded = restarted(state);
        const resumed = index <= 4 ? startBeat(loaded, input, context).state : loaded;
        expect(completeBeat(resumed, input, context).state).toEqual(expected);
        state = stepBeat(state, { ...input, phase }, context).state;
      }
      expect(state).toEqual(expected);
    }),
    { numRuns: 40 },
  );
});
