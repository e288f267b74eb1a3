import {
  addGoal,
  completeBeat,
  createHeartbeatConfig,
  createHeartbeatState,
  endUnprovedBeat,
  startBeat,
} from "conatus/heartbeat-fsm";
import { listGoals } from "../../src/heartbeat-fsm/status.js";
import { deepFreeze } from "../support/freeze.js";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const NOON = Date.parse("2026-12-22T12:00:00Z");
export const PROOF = { ok: true, trust: "high" };

/** A host of the pure module: it holds the state, the clock and the events. */
export class Agent {
  events = [];
  beats = 0;

  constructor({ goals = [], config = {}, seed = 1, now = NOON } = {}) {
    this.config = createHeartbeatConfig(config);
    this.state = createHeartbeatState({ seed });
    this.now = now;
    for (const goal of goals) {
      this.run(addGoal, typeof goal === "string" ? { id: goal, title: `Goal ${goal}` } : goal);
    }
  }

  get context() {
    return { now: this.now, config: this.config };
  }

  run(transition, input) {
    const { state, events, result } = transition(deepFreeze(this.state), input, this.context);
    this.state = state;
    this.events.push(...events);
    return result;
  }

  start(urgent) {
    return this.run(startBeat, { id: `beat-${++this.beats}`, urgent }).work;
  }

  /** Starts the next beat with the first generator state that gives work of this mode. */
  startIn(mode) {
    for (let random = 0; random < 500; random++) {
      const state = { ...this.state, random };
      if (startBeat(state, { id: "probe" }, this.context).result.work.mode !== mode) continue;
      this.state = state;
      return this.start();
    }
    throw new Error(`No roll gives ${mode}.`);
  }

  complete(work, output = {}, proof = PROOF) {
    const type = work.outputTypes.at(-1);
    return this.run(completeBeat, {
      id: work.id,
      proof,
      output: { type, summary: `Result of ${work.id}`, ...output },
    });
  }

  /** One proved beat of ten minutes. */
  serve(output, mode) {
    const work = mode ? this.startIn(mode) : this.start();
    this.now += 10 * MINUTE;
    const result = this.complete(work, output);
    if (!result.ok) throw new Error(result.reason);
    return work;
  }

  miss(outcome = "expired", work = this.start()) {
    this.run(endUnprovedBeat, { id: work.id, outcome });
    return work;
  }

  goal(id) {
    return listGoals(this.state, this.context).find((goal) => goal.id === id);
  }

  eventsOf(type) {
    return this.events.filter((event) => event.type === type);
  }
}
