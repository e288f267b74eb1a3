// One needs cycle against one transition of a three-state xstate machine. The target is at most 2x.
import { createMachine, initialTransition, transition } from "xstate";
import {
  createNeedsConfig,
  createNeedsState,
  runCycle,
  satisfyNeed,
} from "../../dist/needs-engine/index.js";

const config = createNeedsConfig();
const cycles = [];
for (
  let state = createNeedsState(), now = Date.UTC(2026, 0);
  cycles.length < 500;
  now += 1_800_000
) {
  const context = { now, config };
  cycles.push({ state, context });
  const cycle = runCycle(state, {}, context);
  state = cycle.state;
  for (const { need, action } of cycle.result.proposals)
    state = satisfyNeed(state, { need, impact: action.impact }, context).state;
}

const to = (next) => ({ on: { NEXT: next } });
const machine = createMachine({ initial: "a", states: { a: to("b"), b: to("c"), c: to("a") } });
let [snapshot] = initialTransition(machine);

function microseconds(work) {
  const start = performance.now();
  for (let round = 0; round < 10; round++) cycles.forEach(work);
  return ((performance.now() - start) * 1000) / (10 * cycles.length);
}

let [ours, theirs] = [Infinity, Infinity];
for (let round = 0; round < 15; round++) {
  ours = Math.min(
    ours,
    microseconds(({ state, context }) => runCycle(state, {}, context)),
  );
  theirs = Math.min(
    theirs,
    microseconds(() => ([snapshot] = transition(machine, snapshot, { type: "NEXT" }))),
  );
}
console.log(
  `runCycle ${ours.toFixed(2)} µs, xstate ${theirs.toFixed(2)} µs, ratio ${(ours / theirs).toFixed(2)}`,
);
