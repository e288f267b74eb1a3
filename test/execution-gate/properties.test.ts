import * as gate from "conatus/execution-gate";
import fc from "fast-check";
import { expect, test } from "vitest";
import { gateStateSchema } from "../../src/execution-gate/state.js";
import { deepFreeze } from "../support/freeze.js";
import { HOUR } from "../support/minds.js";

const config = deepFreeze(gate.createGateConfig());
const file = (hash, at) => ({
  status: "content",
  path: "a.md",
  hash: String(hash),
  createdAt: at,
  modifiedAt: at,
});
const proof = (id, hash, at) => ({
  id,
  evidence: { kind: "file_created", path: "a.md" },
  observed: { file: file(hash, at) },
});

const id = fc.nat(8).map((number) => `a-${number}`);
const move = fc.oneof(
  fc
    .boolean()
    .map((forced) => () => [
      gate.openAction,
      { title: "Task", accepts: ["file_created"], forced, need: "n", impact: 1 },
    ]),
  fc
    .tuple(id, fc.nat(5))
    .map(([target, hash]) => (now) => [gate.completeAction, proof(target, hash, now)]),
  id.map((target) => () => [
    gate.completeAction,
    { id: target, evidence: { kind: "self_report" } },
  ]),
  id.map((target) => () => [gate.deferAction, { id: target, reason: "later" }]),
  id.map((target) => () => [gate.cancelAction, { id: target }]),
  fc
    .constantFrom(gate.expireActions, gate.blockBeat, gate.requestStop, gate.resetStops)
    .map((transition) => () => [transition, {}]),
);

test("under any moves: inputs stay as they are, state is JSON, and no action or content is credited twice", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(move, fc.integer({ min: -1, max: 9 })), { maxLength: 80, size: "max" }),
      (moves) => {
        let [state, now] = [gate.createGateState(), 0];
        const credits = [];
        for (const [next, hours] of moves) {
          const [transition, input] = next((now += hours * HOUR));
          const step = transition(deepFreeze(state), deepFreeze(input), { now, config });
          if (step.result?.ok === false) expect(step.state.actions).toBe(state.actions);
          if (step.result?.credit) credits.push(step.result.credit);
          state = step.state;
          expect(gateStateSchema.parse(JSON.parse(JSON.stringify(state)))).toStrictEqual(state);
        }
        expect(new Set(credits.map(({ action }) => action.id)).size).toBe(credits.length);
        expect(new Set(credits.map(({ contentHash }) => contentHash)).size).toBe(credits.length);
        expect(credits.filter(({ trust }) => trust !== "high")).toEqual([]);
      },
    ),
  );
});

test("the state stays bounded, and remembers the last 500 contents", () => {
  let state = gate.createGateState();
  const apply = (transition, input) => {
    const step = transition(state, input, { now: 0, config });
    state = gate.expireActions(step.state, {}, { now: 0, config }).state;
    return step.result;
  };
  const open = () => apply(gate.openAction, { title: "Task", accepts: ["file_created"] });
  for (let count = 0; count < 1000; count++) {
    apply(gate.completeAction, proof(open().action.id, count, 0));
    apply(gate.deferAction, { id: open().action.id, reason: "later" });
  }
  expect(apply(gate.completeAction, proof(open().action.id, 500, 0)).code).toBe("file_reused");
  expect([state.spentHashes.length, state.results.length, state.actions.length]).toEqual([
    500, 200, 111,
  ]);
  expect(Array.from({ length: 200 }, open).at(-1).code).toBe("gate_full");
});
