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
  const inSeconds = Math.floor(clock() / 1000);
  expect(await mind.needs.followUp({ ...input, dueAt: inSeconds })).toMatchObject({
    code: "follow_up_expired",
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

test("five follow-ups show at a time, the longest due first", async () => {
  const { mind, clock } = quiet();
  for (let count = 1; count <= 7; count++)
    await mind.needs.followUp({ need: "security", text: `Item ${count}`, dueAt: clock() - count });
  const shown = async () => (await mind.beat()).briefing.match(/\[f-\d\]|\(\+\d\)/g).join("");
  expect(await shown()).toBe("[f-7][f-6][f-5][f-4][f-3](+2)");
  await mind.needs.closeFollowUp("f-7");
  expect(await shown()).toBe("[f-6][f-5][f-4][f-3][f-2](+1)");
});

test("an empty workspace lowers nothing, and only today's and yesterday's notes count", async () => {
  const { mind, workspace } = quiet();
  const lowered = async () => (await mind.beat(), entriesOf(mind, "need.lowered"));
  expect(await lowered()).toEqual([]);
  workspace.write("memory/2026-01-03.md", "A breach.");
  expect(await lowered()).toEqual([]);
  workspace.write("memory/2026-01-04.md", "服务器被入侵了");
  expect(await lowered()).toMatchObject([{ need: "security", satisfaction: 1.5 }]);
});

test("a host's scanner speaks for the needs that it scores, and can only lower them", async () => {
  const scan = vi.fn(() => ({ security: 3, closure: { score: 1, evidence: "9 open tickets" } }));
  const { mind, workspace } = quiet({}, { scanners: { tickets: { usesModel: false, scan } } });
  workspace.write(NOTE, "A breach.\nI am confused.");
  await mind.beat();
  expect(scan.mock.calls[0][0].notes).toMatchObject([{ path: NOTE }]);
  expect(await satisfactionOf(mind, "security")).toBe(2);
  expect(await entriesOf(mind, "need.lowered")).toMatchObject([
    { need: "closure", satisfaction: 1, evidence: "tickets: 9 open tickets" },
    { need: "understanding", satisfaction: 1.5 },
  ]);
});

test.each([
  ["never answers", () => new Promise(() => {}), /no answer within 50 ms/],
  ["gives no number", () => ({ security: NaN }), /not valid/],
  ["scores no need", () => ({ luck: 1 }), /"luck"/],
])("a scanner that %s gives way to the default", async (_, answer, message) => {
  const scan = vi.fn(answer);
  const scanners = { odd: { usesModel: false, scan } };
  const { mind, workspace } = quiet({ scans: { timeoutMs: 50 } }, { scanners });
  workspace.write(NOTE, "A breach.");
  await mind.beat();
  expect(await satisfactionOf(mind, "security")).toBe(1.5);
  const [failure] = await entriesOf(mind, "scan.failed");
  expect(failure.message).toMatch(message);
  expect(scan.mock.calls[0][0].signal.aborted).toBe(failure.message.includes("no answer"));
});

test("a model is not asked for a beat that is blocked or urgent", async () => {
  const scan = vi.fn(() => ({}));
  const approvals = { judge: { approvedBy: "owner", credentialSource: "MODEL_KEY" } };
  const scanners = { judge: { usesModel: true, scan } };
  const { mind } = quiet({ scans: { approvals } }, { scanners, pending: [{ title: "Plan" }] });
  expect((await mind.beat()).status).toBe("blocked");
  await mind.defer("a-1", "waiting for the owner");
  const { actions } = await mind.beat({ urgent: [{ title: "Answer the page" }] });
  expect(scan).not.toHaveBeenCalled();
  await mind.complete(actions[0].id);
  await mind.beat();
  expect(scan).toHaveBeenCalledOnce();
});

test("a follow-up is completed by its id, as an action is", async () => {
  const { mind, clock } = quiet();
  await mind.needs.followUp({ need: "closure", text: "Call back", dueAt: clock() });
  await mind.beat();
  expect(await mind.complete("f-1")).toEqual({ ok: true });
  expect(await mind.complete("f-1")).toMatchObject({ code: "unknown_follow_up" });
  expect((await mind.beat()).status).toBe("rest");
});

test("a model that defers a follow-up is told to leave it open", async () => {
  const { mind, clock } = createTestMind();
  const { followUp } = await mind.needs.followUp({ need: "closure", text: "Call", dueAt: clock() });
  expect((await mind.defer(followUp.id, "No answer yet")).reason).toContain("Leave it open");
  expect(await mind.needs.followUps()).toHaveLength(1);
});
