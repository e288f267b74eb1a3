import { createTestMind } from "conatus/testing";
import { expect, test } from "vitest";
import { HOUR, MINUTE, prove } from "../support/minds.js";

test("actions, batons, sub-agents and follow-ups are all open threads", async () => {
  const world = createTestMind({ goals: [{ id: "book", title: "Write the book" }] });
  const { mind, clock, workspace } = world;
  for (const action of (await mind.beat()).actions) {
    if (!action.goal) await prove(world, action);
    else {
      workspace.write("outline.md", "An outline.");
      await mind.complete(action.id, {
        evidence: { kind: "file_created", path: "outline.md" },
        output: { type: action.outputTypes.at(-1), summary: "Outlined", baton: "Draft chapter 1" },
      });
    }
  }
  await mind.gate.open({ title: "Book the room", accepts: ["self_report"] });
  await mind.subagents.spawn({ task: "Audit the logs" });
  await mind.needs.followUp({ need: "closure", text: "Call back", dueAt: clock() + 2 * HOUR });

  const { cognition } = await mind.continuity.freeze();
  expect(cognition.threads.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "action: Book the room",
    "baton: Draft chapter 1",
    "subagent: Audit the logs",
    "follow_up: Call back",
  ]);
  expect(cognition.forecasts[0]).toMatchObject({ id: "f-1", dueAt: clock() + 2 * HOUR });
  const { briefing } = await mind.continuity.boot();
  expect(briefing).toContain("- baton [book]: Draft chapter 1");
  expect(briefing).toMatch(/- sub-agent \[.+\]: Audit the logs/);
  expect(briefing).toContain("- follow-up [f-1], due in 2 hours: Call back");
});

test("it works with no other module, and says so when it is off itself", async () => {
  const { continuity } = createTestMind({ config: { modules: ["continuity"] } }).mind;
  await continuity.freeze({ notes: "Alone." });
  expect(await continuity.boot()).toMatchObject({
    trust: "full",
    reality: { needs: [], threads: [], temperature: "calm" },
  });
  const off = createTestMind({ config: { modules: ["guard"] } }).mind.continuity;
  for (const call of ["boot", "freeze", "freezeIfIdle", "refresh"])
    await expect(off[call]()).rejects.toMatchObject({ code: "module_off" });
});

test("secrets in notes and threads are neither saved nor briefed", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const { mind } = createTestMind({ pending: [{ title: `Rotate ${token}` }] });
  await mind.continuity.freeze({ notes: `Use ${token} on branch fix/login-2, commit 3f2a9c1.` });
  const boot = await mind.continuity.boot();
  expect(JSON.stringify(boot)).not.toContain(token);
  expect(boot.briefing).toContain("on branch fix/login-2, commit 3f2a9c1.");
});

test("beats that a scheduler fires for a dead agent are no sign of life", async () => {
  const world = createTestMind();
  const { mind, clock, workspace } = world;
  const [done, unfinished] = (await mind.beat()).actions;
  clock.advance(MINUTE);
  await prove(world, done);
  workspace.write("half.md", "Half of it.");

  const frozenAt = [];
  for (let hour = 1; hour <= 36; hour++) {
    clock.advance(HOUR);
    await mind.beat();
    if ((await mind.continuity.freezeIfIdle()).ok) frozenAt.push(hour);
  }
  expect(frozenAt).toEqual([6]);
  const { briefing, ...boot } = await mind.continuity.boot();
  expect(boot).toMatchObject({ trust: "partial", awayMs: 36 * HOUR });
  for (const part of ["watchdog", `${done.need} (1)`, unfinished.title, "half.md"])
    expect(briefing).toContain(part);
});

test("an agent that keeps answering is never idle, and one that comes back is frozen anew", async () => {
  const world = createTestMind();
  const { mind, clock } = world;
  const work = async () => {
    const { actions } = await mind.beat({ urgent: [{ title: "Answer the page" }] });
    await mind.complete(actions[0].id);
  };
  expect(await mind.continuity.freezeIfIdle()).toMatchObject({ code: "empty_session" });
  for (let round = 0; round < 2; round++) {
    for (let turn = 0; turn < 3; turn++) {
      await work();
      clock.advance(5 * HOUR);
      expect(await mind.continuity.freezeIfIdle()).toMatchObject({ code: "not_idle" });
    }
    clock.advance(HOUR);
    expect((await mind.continuity.freezeIfIdle()).cognition.endedAt).toBe(clock() - 6 * HOUR);
    clock.advance(HOUR);
  }
});

test("needs that turned critical before the watchdog's freeze are still news at the boot", async () => {
  const { mind, clock } = createTestMind();
  await mind.beat();
  clock.advance(36 * HOUR);
  await mind.continuity.freezeIfIdle();
  expect((await mind.continuity.boot()).briefing).toMatch(/now critical: .*connection/);
});
