import { createMind } from "conatus";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, satisfactionOf } from "../support/minds.js";

const START = Date.UTC(2026, 0, 5, 9);
const YEARS = 3650 * DAY;

/** A mind that has had its first beat, with a clock that can be set either way. */
async function begun() {
  let now = START;
  const mind = createMind({ clock: () => now });
  const beatAt = async (sinceMs) => {
    now = START + sinceMs;
    for (const { id } of (await mind.beat()).actions) await mind.gate.cancel(id);
  };
  await beatAt(0);
  return { mind, beatAt, setClock: (sinceMs) => (now = START + sinceMs) };
}

describe("after a clock that ran ahead is put right", () => {
  test("needs decay again", async () => {
    const { mind, beatAt, setClock } = await begun();
    await beatAt(YEARS);
    await mind.needs.markSatisfied("connection", { impact: 3 });
    await beatAt(HOUR);
    setClock(5 * HOUR);
    expect(await satisfactionOf(mind, "connection")).toBeCloseTo(2.5, 0);
    expect((await mind.needs.list()).every(({ servedAt }) => servedAt <= START + HOUR)).toBe(true);
  });

  test.each([6 * DAY, YEARS])("a new follow-up waits for its time (%d ms)", async (aheadMs) => {
    const { mind, beatAt, setClock } = await begun();
    await beatAt(aheadMs);
    setClock(HOUR);
    await mind.needs.followUp({ need: "closure", text: "Call back", dueAt: START + DAY });
    await beatAt(2 * HOUR);
    expect(await mind.needs.followUps()).toMatchObject([{ text: "Call back", charged: false }]);
  });

  test("a notice that it held for the morning goes out", async () => {
    const { mind, setClock } = await begun();
    await mind.goals.add({ id: "book", title: "Write the book" });
    setClock(YEARS - 8 * HOUR);
    const { id } = (await mind.beat()).actions.find(({ goal }) => goal);
    await mind.complete(id, {
      evidence: { kind: "mark_satisfied" },
      output: { type: "tool", summary: "Done", notice: { level: "major", text: "It is out" } },
    });
    expect(await mind.goals.notices()).toEqual([]);
    setClock(HOUR);
    expect(await mind.goals.notices()).toMatchObject([{ level: "digest" }]);
  });

  test("notes that it dated are not trusted as fresh", async () => {
    const { mind, setClock } = await begun();
    setClock(YEARS);
    await mind.continuity.freeze({ notes: "Half done." });
    setClock(30 * DAY);
    expect((await mind.continuity.boot()).trust).toBe("minimal");
  });
});

test("a beat in 1970 costs the needs nothing once the clock is back", async () => {
  const { mind, beatAt, setClock } = await begun();
  const before = await mind.needs.list();
  await beatAt(-START);
  setClock(0);
  expect(await mind.needs.list()).toEqual(before);
});
