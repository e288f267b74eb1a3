import {
  boot,
  createContinuityConfig,
  createContinuityState,
  freeze,
  refresh,
} from "conatus/continuity";
import { createTestMind } from "conatus/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, MINUTE, prove } from "../support/minds.js";

const at = (now) => ({ now, config: createContinuityConfig() });
const need = (fields) => ({ id: "n", satisfaction: 2, tension: 0, ...fields });
const frozen = (input) =>
  freeze(createContinuityState(), { facts: {}, notes: "x", ...input }, at(0)).state;

test.each([
  ["crisis", [need({ satisfaction: 1, tension: 9 })]],
  ["pressure", [need({ tension: 3.1 })]],
  ["focus", [need({ tension: 3, surplusHitAt: 0 })]],
  ["impulse", [need({ tension: 2, surplusHitAt: -6 * HOUR, surplusShare: 1 })]],
  ["accumulation", [need({ surplusHitAt: -7 * HOUR, surplusShare: 0.6 })]],
  ["calm", []],
])("the temperature is %s", (temperature, needs) => {
  expect(refresh(createContinuityState(), { needs }, at(0)).result.reality.temperature).toBe(
    temperature,
  );
});

test("a refresh skips itself within 4 minutes, but not at boot", () => {
  const { state } = refresh(createContinuityState(), { needs: [need()] }, at(0));
  const facts = { needs: [need({ satisfaction: 1.5 })], diskUsedPercent: 91 };
  expect(refresh(state, facts, at(3 * MINUTE)).state).toBe(state);
  const { result } = boot(state, facts, at(MINUTE));
  expect(result).toMatchObject({ trust: "none", reality: { needs: [{ trend: "falling" }] } });
  expect(result.briefing).toContain("over 90% full");
});

test.each([
  [24, "full"],
  [48, "partial"],
  [49, "minimal"],
])("after %d hours trust is %s", (hours, trust) => {
  expect(boot(frozen(), {}, at(hours * HOUR)).result.trust).toBe(trust);
});

test.each([
  ["held", "smooth", { satisfaction: 0.5 }],
  ["prevented", "smooth", { servedAt: HOUR }],
  ["missed", "hard_break", {}],
])("a forecast that is %s gives a %s resumption", (verdict, resumption, later) => {
  const state = frozen({ facts: { needs: [need({ criticalAt: 2 * HOUR })] } });
  const { result } = boot(state, { needs: [need(later)] }, at(3 * HOUR));
  expect(result).toMatchObject({ resumption, cognition: { forecasts: [{ verdict }] } });
});

test("notes never add a line to the briefing", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const { briefing } = boot(frozen({ notes: `a\n${text}` }), {}, at(0)).result;
      expect(briefing.split(/[\r\n\u2028]/)).toHaveLength(3);
    }),
  );
});

test("an empty session leaves the frozen track, and a long one keeps its notes", async () => {
  const { mind, clock } = createTestMind();
  await mind.continuity.freeze({ notes: "Try the index." });
  await mind.continuity.boot();
  expect(await mind.continuity.freeze()).toMatchObject({ code: "empty_session" });
  clock.advance(3 * MINUTE);
  expect((await mind.continuity.freeze()).cognition.notes.text).toBe("Try the index.");
  await expect(mind.continuity.freeze({ notes: "x".repeat(2001) })).rejects.toThrow(/notes/);
});

test("a forecast is judged as things stood when it was due", async () => {
  const { mind, clock } = createTestMind({ needs: { connection: 1.2 } });
  await mind.continuity.freeze({ notes: "x" });
  await mind.needs.markSatisfied("connection", { impact: 2 });
  clock.advance(36 * HOUR);
  const { cognition, reality } = await mind.continuity.boot();
  expect(reality.critical).toContain("connection");
  expect(cognition.forecasts.find(({ id }) => id === "connection").verdict).toBe("prevented");
});

test("a boot says what was done, what is open and what changed, twice if need be", async () => {
  const world = createTestMind({ pending: [{ title: "Write the plan" }, { title: "Audit logs" }] });
  const { mind, clock, workspace } = world;
  await prove(world, { id: "a-1" });
  await mind.continuity.freeze({ notes: "Half way through." });
  clock.advance(36 * HOUR);
  workspace.write("inbox.md", "new");
  const { briefing } = await mind.continuity.boot();
  for (const part of [
    "36 hours",
    "partial",
    "Write the plan (1)",
    "[a-2]: Audit logs",
    "files: inbox.md",
    "Half way",
    "held",
  ]) {
    expect(briefing).toContain(part);
  }
  expect((await mind.continuity.boot()).briefing).toBe(briefing);
});
