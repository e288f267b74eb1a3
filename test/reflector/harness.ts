import { createReflectorConfig, createReflectorState, recordToolResult } from "conatus/reflector";
import { deepFreeze } from "../support/freeze.js";

/** A reflector with a clock that ticks at each step. It keeps its events, and freezes its state. */
export function reflector(options = {}) {
  const self = {
    config: createReflectorConfig(options),
    state: createReflectorState(),
    events: [],
    now: Date.UTC(2026, 0, 1),
    get context() {
      return { now: self.now, config: self.config };
    },
    apply(transition, input) {
      self.now += 1000;
      const { state, events, result } = transition(self.state, input, self.context);
      self.state = deepFreeze(state);
      self.events.push(...events);
      return result;
    },
    observe: (result, call = {}) =>
      self.apply(recordToolResult, { scope: "main", tool: "edit", input: {}, result, ...call }),
    fail: (error, call = {}) => self.observe({ ok: false, error }, call),
    succeed: (call = {}) => self.observe({ ok: true }, call),
    /** Fails twice, and gives the new lesson. */
    learn(error, call = {}) {
      self.fail(error, call);
      return self.fail(error, call).reflection.lesson;
    },
    lesson: (id) => self.state.lessons.find((lesson) => lesson.id === id),
    active: () => self.state.lessons.filter((lesson) => !lesson.archived),
  };
  return self;
}

export const shell = (line) => {
  const [name, ...args] = line.split(" ");
  return { tool: "bash", input: { command: line }, program: { name, args } };
};

/** A different mistake for each number. */
export const mistake = (number) =>
  `The required parameter \`p_${String(number).replace(/\d/g, (digit) => "ghijklmnop"[digit])}\` is missing`;
