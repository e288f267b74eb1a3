import { ConatusError, createMind, memoryStorage } from "conatus";
import { createTestMind } from "conatus/testing";
import { describe, expect, test } from "vitest";
import { DAY, HOUR } from "../support/minds.js";

const task = { title: "Write the report", accepts: ["self_report"] };
const word = { evidence: { kind: "self_report" } };

describe("time", () => {
  test("a schedule slower than a week does not skip the gate", async () => {
    const { mind, clock } = createTestMind();
    const { actions } = await mind.beat();
    clock.advance(8 * DAY);
    expect(await mind.beat()).toMatchObject({ status: "blocked", actions });
  });

  test("a task in a chat that nobody reopens expires after a week", async () => {
    const { mind, clock } = createTestMind();
    const chat = mind.as({ session: "old" });
    await chat.gate.open(task);
    clock.advance(7 * DAY);
    await mind.gate.open(task);
    expect(await chat.gate.list({ status: "expired" })).toHaveLength(1);
  });

  test("actions from a clock that ran years ahead do not hold the gate shut", async () => {
    let now = Date.UTC(2036, 0, 1);
    const mind = createMind({ clock: () => now });
    const { actions } = await mind.beat();
    now = Date.UTC(2026, 0, 1);
    expect((await mind.beat()).status).toBe("blocked");
    expect((await mind.beat()).status).not.toBe("blocked");
    expect(await mind.gate.list({ status: "expired" })).toHaveLength(actions.length);
  });
});

describe("bounds", () => {
  test("tasks left behind in other chats give way to a new one, the oldest first", async () => {
    const { mind, clock } = createTestMind();
    const chat = (number) => mind.as({ session: `chat-${number}` });
    for (let number = 0; number < 200; number++) await chat(number).gate.open(task);
    expect(await chat(200).gate.open(task)).toMatchObject({ code: "gate_full" });
    clock.advance(2 * HOUR);
    expect(await chat(200).gate.open(task)).toMatchObject({ ok: true });
    expect(await chat(0).gate.list({ status: "expired" })).toHaveLength(1);
    expect(await chat(1).gate.list()).toHaveLength(1);
  });

  test("an old action that has just closed is not the first to be forgotten", async () => {
    const { mind, clock } = createTestMind();
    const old = await mind.gate.open(task);
    for (let count = 0; count < 70; count++)
      await mind.complete((await mind.gate.open(task)).id, word);
    clock.advance(1);
    await mind.complete(old.id, word);
    await mind.gate.open(task);
    expect(await mind.complete(old.id, word)).toEqual({ ok: true });
  });

  test("a mind that never beats stays small, and keeps no secret of finished work", async () => {
    const storage = memoryStorage();
    const mind = createMind({ storage });
    const title = `Log in with password=hunter22. ${"Then go on. ".repeat(160)}`;
    for (let count = 0; count < 250; count++) {
      const { id, action } = await mind.gate.open({ ...task, title });
      expect(action.title).toBe(title);
      await (count % 2 ? mind.complete(id, word) : mind.gate.cancel(id));
    }
    const { state } = await storage.load("default");
    expect(state).not.toContain("hunter22");
    expect(state.length).toBeLessThan(40_000);
  });
});

describe("keys", () => {
  const urgent = [{ title: "Answer the owner", key: "message-81" }];

  test("a task is not mistaken for the urgent item with its key, nor the reverse", async () => {
    const [first, second] = [createMind(), createMind()];
    await first.beat({ urgent });
    const opened = await first.gate.open({ ...task, key: "message-81" });
    expect(opened.action.source).toBe("host");

    await second.gate.open({ ...task, key: "message-81" });
    const { actions } = await second.beat({ urgent });
    expect(actions.map(({ source }) => source)).toEqual(["urgent", "host"]);
  });

  test("an urgent item opens once, whichever chat passes it", async () => {
    const mind = createMind();
    await mind.as({ session: "one" }).beat({ urgent });
    expect((await mind.as({ session: "two" }).beat({ urgent })).actions).toHaveLength(1);
  });
});

describe("a host's mistakes", () => {
  const workspace = {
    root: "/work",
    now: () => 0,
    inspect: async (path) => ({ status: "missing", path }),
  };
  const named = { ...task, accepts: [{ kind: "file_created", path: "a.md" }] };

  test.each([
    ["a clock that gives NaN", { now: () => NaN }],
    ["a clock that gives a Date", { now: () => new Date() }],
    ["facts without a path", { inspect: async () => ({ status: "missing" }) }],
    ["a fault", { inspect: () => Promise.reject(new Error("the sandbox is gone")) }],
  ])("a workspace with %s is named, and leaves the store readable", async (_, broken) => {
    const storage = memoryStorage();
    const mind = createMind({ storage, workspace: { ...workspace, ...broken } });
    await expect(mind.gate.open(named)).rejects.toMatchObject({ code: "invalid_workspace" });
    expect(await createMind({ storage }).gate.list()).toEqual([]);
  });

  test("an explicit undefined reads the same before and after a restart", async () => {
    const storage = memoryStorage();
    const { action } = await createMind({ storage, workspace }).gate.open({
      title: "Task",
      accepts: [{ kind: "file_created", path: undefined }],
      key: undefined,
      forced: undefined,
    });
    expect(await createMind({ storage }).gate.list()).toStrictEqual([action]);
  });

  test("a listener without a type is an error, not silence", () => {
    expect(() => createMind().on(() => undefined)).toThrow(ConatusError);
  });
});

test("a refused stop ends each title with one mark", async () => {
  const mind = createMind();
  for (const title of ["Fix it.", "Is it fixed?", "Ship it"])
    await mind.gate.open({ ...task, title });
  expect((await mind.beforeStop()).reason).toMatch(
    /it\. Complete[^]*fixed\? Complete[^]*it\. Complete/,
  );
});

test("evidence may have null for what it leaves out", async () => {
  const mind = createMind({ verifiers: { tests: () => true } });
  const { id } = await mind.gate.open({
    ...task,
    accepts: [{ kind: "custom", verifier: "tests" }],
  });
  const evidence = { kind: "custom", verifier: null, note: null, path: null };
  expect(await mind.complete(id, { evidence })).toEqual({ ok: true });
});

test("the briefing of a long backlog stays short, and drops no urgent item", async () => {
  const mind = createMind();
  for (let count = 0; count < 40; count++) await mind.gate.open(task);
  await mind.beat({ urgent: [{ title: "Answer the owner" }] });
  const briefing = await mind.briefing();
  expect(briefing.match(/^\[a-\d+\]/gm)).toHaveLength(13);
  expect(briefing).toMatch(/Answer the owner[^]*and 28 more/);
});

test("status tells of a back-off whenever the next beat rests for it", async () => {
  const { mind, clock } = createTestMind({ goals: [{ id: "book", title: "Write a book" }] });
  let withPending = 0;
  for (let hour = 0; hour < 48; hour++, clock.advance(HOUR)) {
    const { resting, pending } = await mind.status();
    const { reason } = await mind.beat();
    if (resting) expect(reason).toBe(resting);
    if (resting && pending.length > 0) withPending++;
  }
  expect(withPending).toBeGreaterThan(0);
});

test("a sub-agent cannot put off its parent's work, as the parent's chats can", async () => {
  const mind = createMind();
  const [{ id }] = (await mind.beat()).actions;
  expect(await mind.as({ agent: "scout" }).defer(id, "later")).toMatchObject({
    code: "action_not_yours",
  });
  expect(await mind.as({ session: "chat" }).defer(id, "later")).toEqual({ ok: true });
});
