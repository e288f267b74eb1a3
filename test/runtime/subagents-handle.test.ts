import { createMind } from "conatus";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { family, HOUR, MINUTE, refusal, SECOND } from "./subagents-family.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const timed = (config = {}) => family(config, () => Date.now());
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const done = { event: "complete", payload: { summary: "Done" } };

describe("pings", () => {
  test("the parent's handle sends none, and its signal tells of the loss", async () => {
    const { spawn, eventsOf } = timed();
    const { signal } = (await spawn()).handle;
    await pass(15 * MINUTE - SECOND);
    expect(signal.aborted).toBe(false);
    await pass(6 * SECOND);
    expect(signal.reason).toMatchObject({
      name: "AbortError",
      message: expect.stringContaining("lost: silent"),
    });
    expect(await eventsOf("subagent.lost")).toHaveLength(1);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("an attached child lives at one commit an interval, until it stops", async () => {
    const { mind, restart, spawn, version } = timed();
    const { id } = await spawn();
    const handle = await restart().as({ agent: id }).subagents.attach();
    await pass(HOUR);
    expect(await version()).toBe(1 + 12);
    expect(await mind.subagents.inbox()).toEqual([]);
    handle.stop();
    expect(vi.getTimerCount()).toBe(0);
    await pass(15 * MINUTE);
    expect(await mind.subagents.list()).toMatchObject([{ status: "lost" }]);
  });

  test("follow a pace that the parent changes, and mark a time budget", async () => {
    const { mind, restart, spawn, eventsOf } = timed();
    const { id } = await spawn({ budget: { timeMs: 10 * MINUTE } });
    await restart().as({ agent: id }).subagents.attach();
    await mind.subagents.setPingInterval(id, SECOND);
    await pass(10 * MINUTE + SECOND);
    expect(await mind.subagents.list()).toMatchObject([{ status: "running", budgetPercent: 100 }]);
    expect(await eventsOf("subagent.progressed")).toHaveLength(3);
  });

  test("go on after an outage of the storage", async () => {
    const { mind, spawn, storage } = timed();
    const { id } = await spawn();
    let isDown = false;
    const load = (key) => (isDown ? Promise.reject(new Error("down")) : storage.load(key));
    const flaky = createMind({
      storage: { ...storage, version: undefined, load },
      config: { storage: { retryForMs: 0 } },
    });
    const faults = [];
    flaky.on("effect.failed", (fault) => faults.push(fault));
    await flaky.as({ agent: id }).subagents.attach();
    isDown = true;
    await pass(6 * MINUTE);
    isDown = false;
    await pass(30 * MINUTE);
    expect(faults[0].message).toContain("down");
    expect(await mind.subagents.list()).toMatchObject([{ status: "running" }]);
  });

  test("a child has one handle and one timer, however often it attaches, and none after", async () => {
    const { mind, restart, spawn } = timed();
    const { id, handle } = await spawn();
    for (let n = 0; n < 50; n++)
      expect(await mind.as({ agent: id }).subagents.attach()).toBe(handle);
    expect(vi.getTimerCount()).toBe(1);
    await restart().subagents.cancel(id);
    await pass(5 * SECOND);
    expect(vi.getTimerCount()).toBe(0);
    const afterwards = await mind.as({ agent: id }).subagents.attach();
    expect(afterwards).not.toBe(handle);
    expect(afterwards.signal.aborted).toBe(true);
    expect(await afterwards.report(done)).toMatchObject({ disposition: "late" });
  });

  test("the handle of an earlier run cannot speak for a resumed child", async () => {
    const { restart, spawn, wire } = timed();
    const { id, handle } = await spawn({ id: "critic" });
    const other = restart();
    await other.subagents.report(wire(id, "complete", { summary: "First round" }));
    await pass(SECOND);
    await other.subagents.spawn({ id, resume: true, task: "Look again" });
    handle.start();
    expect(await handle.report(done)).toEqual(refusal("subagent_ended"));
    await pass(15 * MINUTE);
    expect(await other.subagents.list()).toMatchObject([{ status: "lost" }]);
  });
});

test("a cancel aborts the signals of all descendants at once, and a completion none", async () => {
  const { mind, spawn } = timed();
  const [parent, sibling] = await Promise.all([spawn(), spawn()]);
  const child = await spawn({ parent: parent.id });
  await mind.subagents.cancel(parent.id);
  await sibling.handle.report(done);
  const aborted = [parent, child, sibling].map(({ handle }) => handle.signal.aborted);
  expect(aborted).toEqual([true, true, false]);
});

test.each([undefined, "All done!", { event: "complete" }])("%j is refused", async (content) => {
  const { handle } = await timed().spawn();
  expect(await handle.report(content)).toEqual(refusal("invalid_report", '"sub_agent_id":"sub_1"'));
});

describe("ask", () => {
  test("keeps its child alive, and brings a long answer whole from another process", async () => {
    const { restart, spawn } = timed();
    const { handle } = await spawn();
    const asking = handle.ask({ summary: "Which region?", details: ["eu", "us"] });
    await pass(20 * MINUTE);
    const { subagents } = restart();
    const [item] = await subagents.inbox();
    expect(item).toMatchObject({ kind: "blocker", payload: { details: ["eu", "us"] } });
    const answer = "Europe first, for these reasons. ".repeat(100);
    await subagents.answer(item.id, answer);
    await pass(SECOND);
    expect(await asking).toEqual({ ok: true, answer });
    expect(vi.getTimerCount()).toBe(0);
  });

  test("can be aborted, and asked again without troubling the parent twice", async () => {
    const { mind, spawn, eventsOf } = timed();
    const { id, handle } = await spawn();
    const controller = new AbortController();
    const asking = handle.ask("Which region?", { signal: controller.signal });
    await pass(MINUTE);
    controller.abort();
    expect(await asking).toEqual(refusal("no_answer", "Ask again"));
    await mind.subagents.answer(id, "Europe");
    expect(await handle.ask("Which region?")).toEqual({ ok: true, answer: "Europe" });
    expect(await eventsOf("subagent.blocked")).toHaveLength(1);
  });

  test("ends at the child's deadline if nobody answers", async () => {
    const { handle } = await timed({ maxRunMs: 20 * MINUTE }).spawn();
    const asking = handle.ask("Which region?");
    await pass(20 * MINUTE + SECOND);
    expect(await asking).toEqual(refusal("subagent_ended", "deadline"));
  });
});
