import { createMind, memoryStorage } from "conatus";
import { fakeClock, memoryWorkspace } from "conatus/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { family, HOUR, MINUTE, refusal, SECOND } from "./subagents-family.js";

describe("what goes wrong in other frameworks", () => {
  test("two agents that each spawn all they can do not become 242", async () => {
    const { mind, spawn } = family();
    const queue = [(await spawn()).id, (await spawn()).id];
    const codes = new Set();
    for (const agent of queue) {
      for (let n = 0; n < 10; n++) {
        const spawned = await mind.as({ agent }).subagents.spawn({ task: "Help me" });
        if (spawned.ok) queue.push(spawned.id);
        else codes.add(spawned.code);
      }
    }
    expect(queue).toHaveLength(8);
    expect(codes).toEqual(new Set(["too_many_live", "too_deep"]));
  });

  test("nor do they one after another", async () => {
    const { mind, spawn } = family();
    for (let n = 0; n < 64; n++) await mind.subagents.cancel((await spawn()).id);
    expect(await mind.subagents.spawn({ task: "More" })).toEqual(refusal("too_many_spawns"));
  });

  test("a dead child is lost once, in every process, and stays lost", async () => {
    const { mind, restart, spawn, clock, eventsOf } = family();
    const { id, handle } = await spawn();
    await mind.as({ agent: id }).claims.claim({ paths: ["src"] });
    clock.advance(15 * MINUTE);
    expect((await mind.status()).subagents).toEqual([]);
    const lists = await Promise.all([restart(), restart()].map((at) => at.subagents.list()));
    expect(lists).toMatchObject([[{ status: "lost" }], [{ status: "lost" }]]);

    clock.advance(-10 * MINUTE);
    const late = await handle.report({ event: "complete", payload: { summary: "Done after all" } });
    expect(late).toMatchObject({ disposition: "late", status: "lost" });
    expect(await mind.subagents.inbox()).toMatchObject([{ kind: "lost" }, { late: true }]);
    expect(await eventsOf("subagent.lost")).toHaveLength(1);
    expect((await mind.claims.board()).claims).toEqual([]);
  });

  test("a result sent three times arrives once, outlives restarts and is taken once", async () => {
    const { restart, spawn, wire } = family();
    const report = wire((await spawn()).id, "complete", { summary: "Found it", result: 42 });
    const sent = await Promise.all([1, 2, 3].map(() => restart().subagents.report(report)));
    const dispositions = sent.map(({ disposition }) => disposition);
    expect(dispositions.sort()).toEqual(["delivered", "duplicate", "duplicate"]);

    const items = await restart().subagents.inbox();
    expect(items).toMatchObject([{ kind: "complete", payload: { result: 42 } }]);
    expect(await restart().subagents.inbox()).toEqual(items);
    const taken = await Promise.all([1, 2].map(() => restart().subagents.acknowledge(items[0].id)));
    expect(taken.flat()).toEqual([items[0].id]);
    await restart().subagents.report(report);
    expect(await restart().subagents.inbox()).toEqual([]);
  });

  test("idle notices wake nobody, and commit once an interval", async () => {
    const { mind, spawn, clock, version } = family();
    const { handle } = await spawn();
    const heard = [];
    mind.on("*", (entry) => heard.push(entry));
    const before = await version();
    for (let n = 0; n < 360; n++) {
      clock.advance(10 * SECOND);
      const receipt = await handle.report({ event: "progress", payload: {} });
      expect(receipt).toEqual({ ok: true, disposition: "absorbed", status: "running" });
    }
    expect((await version()) - before).toBe(12);
    expect([...heard, ...(await mind.subagents.inbox())]).toEqual([]);
  });

  test("a spent budget is no success, even with proof, and its work is kept", async () => {
    const { mind, spawn, eventsOf } = family();
    const { handle } = await spawn({ budget: { turns: 5 }, accepts: ["self_report"] });
    const evidence = { kind: "self_report" };
    const payload = { summary: "All done", result: [1], evidence, used: { turns: 5 } };
    await handle.report({ event: "complete", payload });
    expect(await mind.subagents.inbox()).toMatchObject([
      { kind: "abort", reason: "budget_exhausted", payload: { partial: [1] } },
    ]);
    expect(await eventsOf("action.completed")).toEqual([]);
  });
});

test("a thousand progress reports leave 8 items, and every blocker and result arrives", async () => {
  const { mind, spawn, clock } = family();
  const handles = [];
  for (let n = 0; n < 8; n++) handles.push((await spawn()).handle);
  const delivered = [];
  for (let n = 0; n < 1000; n++) {
    clock.advance(SECOND);
    const handle = handles[n % 8];
    const stage = n % 3 === 0 && { finishedStage: `stage ${n}` };
    await handle.report({ event: "progress", payload: { summary: `Step ${n}`, ...stage } });
    if (n % 99 === 0) await handle.report({ event: "blocker", payload: { summary: `Why ${n}?` } });
    if (n % 250 === 249) {
      const items = await mind.subagents.inbox();
      const blockers = items.filter(({ kind }) => kind === "blocker");
      expect(items.length - blockers.length).toBeLessThanOrEqual(8);
      delivered.push(...blockers.map(({ summary }) => summary));
      await mind.subagents.acknowledge(blockers.map(({ id }) => id));
    }
  }
  expect((await mind.subagents.inbox()).length).toBeLessThanOrEqual(8);
  expect(delivered).toEqual(Array.from({ length: 11 }, (_, n) => `Why ${n * 99}?`));
  for (const handle of handles)
    await handle.report({ event: "complete", payload: { summary: "Done" } });
  expect(await mind.subagents.inbox()).toMatchObject(
    handles.map(({ id }) => ({ agent: id, kind: "complete" })),
  );
});

describe("spawn", () => {
  test("refuses depth 3, a ninth child and a missing persona, each with the next step", async () => {
    const { mind, spawn } = family({ promptParts: { brief: "Be brief." } });
    const task = "Audit the logs";
    expect(await mind.subagents.spawn({ task, persona: "critic" })).toEqual(
      refusal("missing_persona", 'use one of "brief"'),
    );
    const grandchild = await spawn({ parent: (await spawn()).id });
    expect(await mind.as({ agent: grandchild.id }).subagents.spawn({ task })).toEqual(
      refusal("too_deep", "Do this work yourself"),
    );
    for (let n = 0; n < 6; n++) await spawn();
    expect(await mind.subagents.spawn({ task })).toEqual(
      refusal("too_many_live", "Wait for one to end"),
    );
  });

  test("a child cannot pass for a shallower parent, nor report for its sibling", async () => {
    const { mind, spawn, wire } = family();
    const [one, other] = [await spawn(), await spawn()];
    const { subagents } = mind.as({ agent: one.id });
    expect(await subagents.spawn({ task: "Dig", parent: "main" })).toEqual(refusal("wrong_parent"));
    expect(await subagents.report(wire(other.id, "complete", { summary: "Done" }))).toEqual(
      refusal("wrong_subagent"),
    );
    expect(await subagents.cancel(other.id)).toEqual(refusal("not_your_subagent"));
  });

  test.each([
    [({ subagents }) => subagents.spawn(), "expected object"],
    [({ subagents }) => subagents.spawn({ task: " " }), "task: must not be blank"],
    [({ subagents }) => subagents.spawn({ task: "Dig", accepts: null }), "accepts"],
    [({ subagents }) => subagents.spawn({ task: "Dig", session: "a" }), "mind.as({ session })"],
    [({ subagents }) => subagents.spawn({ task: "Dig", budjet: {} }), "budjet: unknown key"],
    [({ subagents }) => subagents.inbox({ agent: "sub_1" }), "agent: unknown key"],
    [({ subagents }) => subagents.wait({ signal: 5 }), "AbortSignal"],
    [({ subagents }) => subagents.acknowledge(), "ids"],
    [({ subagents }) => subagents.attach(), "mind.as({ agent })"],
    [(mind) => mind.as({ agent: "sub_9" }).subagents.attach(), "the parent's storage"],
  ])("misuse %# names its cause and changes nothing", async (call, cause) => {
    const { mind, version } = family();
    await expect(call(mind)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(cause),
    });
    expect(await version()).toBe(0);
  });

  test("says so when the module is off", async () => {
    const { subagents } = createMind({ config: { modules: ["guard"] } });
    for (const call of [subagents.spawn({ task: "Dig" }), subagents.wait(), subagents.report("")])
      await expect(call).rejects.toMatchObject({ code: "module_off" });
  });
});

describe("a result that needs proof", () => {
  const accepts = [{ kind: "file_created", path: "notes/audit.md" }];

  test("passes with the evidence that the prompt shows, once it is true", async () => {
    const { mind, spawn, workspace } = family();
    const { handle, prompt } = await spawn({ accepts });
    const evidence = JSON.parse(/"evidence": (\{.*\})/.exec(prompt)[1]);
    const complete = (more) =>
      handle.report({ event: "complete", payload: { summary: "Done", ...more } });
    expect(await complete()).toEqual(refusal("evidence_missing", "notes/audit.md"));
    expect(await complete({ evidence: "trust me" })).toEqual(refusal("evidence_invalid"));
    expect(await complete({ evidence })).toMatchObject({ ok: false });
    expect(await mind.subagents.inbox()).toEqual([]);

    workspace.write("notes/audit.md", "Two hosts log in local time.");
    expect(await complete({ evidence })).toMatchObject({ status: "completed" });
    expect(await complete({ evidence })).toMatchObject({ disposition: "duplicate" });
    expect(await mind.subagents.inbox()).toMatchObject([{ kind: "complete", proven: true }]);
  });

  test("is the child's task alone, and goes when the child does", async () => {
    const { mind, spawn, clock } = family();
    const { id } = await spawn({ accepts });
    const child = mind.as({ agent: id });
    expect(await child.gate.list()).toMatchObject([{ title: "Audit the logs" }]);
    expect((await mind.status()).pending).toEqual([]);
    expect((await mind.beforeStop()).reason).not.toContain("audit.md");
    expect((await mind.beat()).status).not.toBe("blocked");
    clock.advance(15 * MINUTE);
    expect(await child.gate.list({ status: "cancelled" })).toMatchObject([{ id: "a-1" }]);
    expect((await mind.status()).execution.closed).toBe(0);
  });

  test("with no workspace, files are refused at the spawn and a verifier serves", async () => {
    const mind = createMind({ verifiers: { tests: ({ note }) => note === "green" } });
    expect(await mind.subagents.spawn({ task: "Fix it", accepts })).toEqual(
      refusal("unprovable", "no workspace"),
    );
    expect(await mind.subagents.list()).toEqual([]);
    const check = { kind: "custom", verifier: "tests" };
    const { handle } = await mind.subagents.spawn({ task: "Fix it", accepts: [check] });
    const complete = (note) =>
      handle.report({
        event: "complete",
        payload: { summary: "Fixed", evidence: { ...check, note } },
      });
    expect(await complete("red")).toEqual(refusal("check_failed"));
    expect(await complete("green")).toMatchObject({ status: "completed" });
  });

  test("leaves no growing trail in a parent that never beats", async () => {
    const { mind, spawn, clock, storage } = family();
    const sizeAfter = async (children) => {
      for (let n = 0; n < children; n++) {
        await mind.subagents.cancel((await spawn({ accepts })).id);
        clock.advance(HOUR);
      }
      return (await storage.load("default")).state.length;
    };
    const settled = await sizeAfter(50);
    expect(await sizeAfter(150)).toBeLessThan(settled * 1.05);
  });
});

describe("the inbox", () => {
  const rows = Array.from({ length: 2000 }, (_, n) => `строка ${n} 行`);

  test("gives a large result back whole, and keeps it out of the state", async () => {
    const { restart, spawn, storage } = family();
    const payload = { summary: "A long account. ".repeat(40), result: rows };
    await (await spawn()).handle.report({ event: "complete", payload });
    const [item] = await restart().subagents.inbox();
    expect(item.payload).toEqual(payload);
    expect(item).not.toHaveProperty("truncated");
    expect((await storage.load("default")).state).not.toContain("строка");
  });

  test("stays open when the ledger has lost a body", async () => {
    const { spawn, storage, clock } = family();
    const payload = { summary: "Done", result: rows };
    await (await spawn()).handle.report({ event: "complete", payload });
    const damaged = createMind({ storage: { ...storage, readLedger: async () => [] }, clock });
    const faults = [];
    damaged.on("effect.failed", ({ message }) => faults.push(message));
    expect(await damaged.subagents.inbox()).toMatchObject([{ summary: "Done", truncated: true }]);
    expect(faults).toEqual([expect.stringContaining("no body for report-1")]);
  });

  test("of one chat is not another's", async () => {
    const { mind } = family();
    const chat = mind.as({ session: "a" });
    const { handle } = await chat.subagents.spawn({ task: "Dig" });
    await handle.report({ event: "complete", payload: { summary: "Done" } });
    expect(await mind.as({ session: "b" }).subagents.wait()).toEqual([]);
    expect(await chat.subagents.wait()).toHaveLength(1);
    expect(await mind.subagents.wait({ allSessions: true })).toHaveLength(1);
  });

  test("wait sleeps through chatter, and wakes for another process's result or a loss", async () => {
    const { mind, restart, spawn, wire, clock } = family();
    const [one, other] = [await spawn(), await spawn()];
    await one.handle.report({ event: "progress", payload: { summary: "Starting" } });
    expect(await mind.subagents.wait({ signal: AbortSignal.timeout(30) })).toEqual([]);

    const waiting = mind.subagents.wait();
    await restart().subagents.report(wire(one.id, "complete", { summary: "Done" }));
    expect(await waiting).toMatchObject([{ agent: one.id, kind: "complete" }]);
    await mind.subagents.acknowledge((await waiting)[0].id);

    const waitingOn = mind.subagents.wait();
    await mind.subagents.list();
    clock.advance(15 * MINUTE);
    expect(await waitingOn).toMatchObject([{ agent: other.id, kind: "lost" }]);
  });

  test("holds a parent's stop three times, then keeps the results for its next run", async () => {
    const { mind, restart, spawn } = family();
    const { id, handle } = await spawn();
    for (let n = 0; n < 3; n++)
      expect(await mind.beforeStop()).toEqual(refusal("work_pending", `"${id}" (running`));
    expect(await mind.beforeStop()).toEqual({ ok: true, unverified: true });
    await handle.report({ event: "complete", payload: { summary: "Done" } });

    const next = restart();
    await next.afterUserMessage();
    expect(await next.beforeStop()).toEqual(refusal("work_pending", "report-1 (complete"));
    await next.subagents.acknowledge("report-1");
    expect(await next.beforeStop()).toEqual({ ok: true });
  });
});

test("however reports, cancels and time race in two processes, each child ends once", async () => {
  const steps = {
    spawn: ({ subagents }) => subagents.spawn({ task: "Dig", accepts: ["self_report"] }),
    spawnBelow: (mind, agent) => mind.as({ agent }).subagents.spawn({ task: "Dig deeper" }),
    cancel: ({ subagents }, agent) => subagents.cancel(agent),
    progress: (mind, agent) => send(mind, agent, "progress", {}),
    abort: (mind, agent) => send(mind, agent, "abort", { reason: "other", summary: "No way" }),
    complete: (mind, agent) =>
      send(mind, agent, "complete", { summary: "Done", evidence: { kind: "self_report" } }),
    tick: (_mind, _agent, clock) => clock.advance(8 * MINUTE),
  };
  async function send({ subagents }, agent, event, payload) {
    const parent_session = (await subagents.list()).find(({ id }) => id === agent)?.address;
    const timestamp = "2026-07-05T10:38:00+02:00";
    return subagents.report({ event, sub_agent_id: agent, parent_session, payload, timestamp });
  }
  const step = fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.integer({ min: 1, max: 4 }));
  const rounds = fc.array(fc.tuple(step, step), { minLength: 10, maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(rounds, async (pairs) => {
      const [storage, clock, workspace] = [memoryStorage(), fakeClock(), memoryWorkspace()];
      const config = { subagents: { maxLive: 3 } };
      const minds = [1, 2].map(() => createMind({ storage, clock, workspace, config }));
      for (const pair of pairs) {
        await Promise.all(pair.map(([name, n], at) => steps[name](minds[at], `sub_${n}`, clock)));
        expect((await minds[0].status()).subagents.length).toBeLessThanOrEqual(3);
      }
      clock.advance(HOUR);
      const children = await minds[1].subagents.list();
      const endings = [];
      for await (const { type, agent } of minds[0].ledger()) {
        if (/^subagent\.(completed|aborted|lost|cancelled)$/.test(type))
          endings.push(`${agent} ${type}`);
      }
      const statuses = children.map(({ id, status }) => `${id} subagent.${status}`);
      expect(endings.sort()).toEqual(statuses.sort());
      for (const { id } of children)
        expect(await minds[0].as({ agent: id }).gate.list()).toEqual([]);
    }),
    { numRuns: 40 },
  );
});
