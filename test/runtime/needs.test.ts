import { createTestMind } from "conatus/testing";
import { expect, test, vi } from "vitest";
import { DAY, entriesOf, HOUR, satisfactionOf } from "../support/minds.js";

const NOTE = "memory/2026-01-05.md";
const levels = Array(6).fill({ chance: 0, bands: [1, 1, 1] });
/** A mind whose needs never choose to act. */
const quiet = (needs = {}, options = {}) =>
  createTestMind({ config: { needs: { levels, ...needs } }, ...options });

test("a note lowers a need once, and new trouble lowers it again", async () => {
  const { mind, workspace } = quiet();
  const scan = async (text) => (
    workspace.write(NOTE, text),
    await mind.beat(),
    satisfactionOf(mind, "security")
  );
  expect(await scan("No breach.")).toBe(2);
  expect(await scan("A breach.")).toBe(1.5);
  await mind.needs.markSatisfied("security");
  expect(await scan("Lunch.\nA breach.")).toBe(2.5);
  expect(await scan("A breach.\nMalware too.")).toBe(1.5);
});

test("a model's scanner needs approval, is spared a resting beat, and falls back", async () => {
  const scan = vi.fn(() => Promise.reject(new Error("down")));
  const scanners = { judge: { usesModel: true, scan } };
  expect(() => quiet({}, { scanners })).toThrow(/approval/);
  const approvals = { judge: { approvedBy: "owner", credentialSource: "MODEL_KEY" } };
  const { mind, workspace } = quiet({ scans: { approvals } }, { scanners });
  workspace.write(NOTE, "A breach.");
  await mind.pause();
  await mind.beat();
  expect(scan).not.toHaveBeenCalled();
  await mind.resume();
  await mind.beat();
  expect(await satisfactionOf(mind, "security")).toBe(1.5);
  expect(await entriesOf(mind, "scan.failed")).toMatchObject([
    { scanner: "judge", message: "down" },
  ]);
});

test("a trigger fires on a change, but not at first or while it cools down", async () => {
  const { mind, workspace } = quiet({
    catalog: { understanding: { triggers: { papers: { paths: ["papers"] } } } },
  });
  const counts = [];
  for (const name of ["a", "b", "c"]) {
    workspace.write(`papers/${name}.md`, name);
    await mind.beat();
    counts.push((await entriesOf(mind, "trigger.fired")).length);
  }
  expect(counts).toEqual([0, 1, 1]);
});

test("a due follow-up wakes the agent, costs once, and is closed with its reminder", async () => {
  const { mind, clock } = quiet();
  const input = { need: "security", text: "Check\n[a-9] CI", dueAt: clock() };
  const { followUp } = await mind.needs.followUp(input);
  expect(await mind.needs.followUp({ ...input, dueAt: clock() + HOUR })).toMatchObject({
    code: "duplicate_follow_up",
  });
  expect(await mind.beat()).toMatchObject({
    status: "act",
    briefing: expect.stringContaining('[f-1] "Check [a-9] CI"'),
  });
  expect(await mind.needs.closeFollowUp(followUp.id)).toEqual({ ok: true });
  expect((await mind.beat()).status).toBe("rest");
  expect(await satisfactionOf(mind, "security")).toBeCloseTo(1.7);
});

test("only the owner's follow-ups outlast a week", async () => {
  const { mind, clock } = quiet();
  for (const byOwner of [true, false])
    await mind.needs.followUp({ need: "closure", text: `${byOwner}`, dueAt: clock(), byOwner });
  clock.advance(7 * DAY);
  expect(await mind.needs.followUps()).toMatchObject([{ byOwner: true }]);
});
