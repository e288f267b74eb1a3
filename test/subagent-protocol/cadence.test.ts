import { acknowledgeReports, reportDue, setPingInterval } from "conatus/subagent-protocol";
import { expect, test } from "vitest";
import { MINUTE, SECOND, Supervisor } from "./supervisor.js";

const due = (host, agent, work = {}) => reportDue(host.state, { agent, ...work }, host.context);

test("dozens of empty idle notices reach no inbox and no listener", () => {
  const host = new Supervisor();
  const id = host.spawn();
  for (let n = 0; n < 60; n++) {
    host.advance(MINUTE);
    expect(host.send(id, "progress")).toMatchObject({ disposition: "absorbed", status: "running" });
  }
  expect(host.inbox()).toEqual([]);
  expect(host.events.map(({ type }) => type)).toEqual(["subagent.spawned"]);
});

test.each([
  ["chatter", (host, id, n) => host.send(id, "progress", { summary: `Step ${n}` })],
  ["empty reports", (host, id) => host.send(id, "progress")],
  ["tool calls", (host, id) => host.called(id, true)],
])("%s keep a child alive at one commit an interval", (_, act) => {
  const host = new Supervisor();
  const id = host.spawn();
  const before = host.commits;
  for (let n = 0; n < 600; n++) {
    host.advance(5 * SECOND);
    act(host, id, n);
  }
  expect(host.commits - before).toBe(10);
  expect(host.child(id).status).toBe("running");
});

test("unasked progress does not wake the parent, and empty pings do not crowd out news", () => {
  const host = new Supervisor();
  const id = host.spawn();
  expect(host.send(id, "progress", { summary: "Starting" }).disposition).toBe("absorbed");
  expect(host.inbox()).toMatchObject([{ summary: "Starting", wake: false }]);
  host.advance(5 * MINUTE);
  host.send(id, "progress");
  expect(host.send(id, "progress", { summary: "Halfway" }).disposition).toBe("delivered");
  expect(host.inbox()).toMatchObject([{ summary: "Halfway", wake: true }]);
});

test("acknowledging old progress leaves newer progress", () => {
  const host = new Supervisor();
  const id = host.spawn();
  const { item } = host.send(id, "progress", { finishedStage: "reading" });
  host.send(id, "progress", { finishedStage: "writing" });
  host.run(acknowledgeReports, { ids: [item] });
  expect(host.inbox()).toMatchObject([{ summary: "Finished writing." }]);
});

test.each([
  ["stage", { finishedStage: "reading" }, {}],
  ["stall", { stalledMs: 30 * SECOND }, { stalledMs: 29 * SECOND }],
  ["long_operation", { expectedBlockMs: 31 * SECOND }, { expectedBlockMs: 30 * SECOND }],
  ["budget", { used: { turns: 5 } }, { used: { turns: 4, tokens: 1e9 } }],
])("a %s is due once", (reason, work, nearMiss) => {
  const host = new Supervisor();
  const id = host.spawn({ budget: { turns: 10 } });
  expect(due(host, id, nearMiss).reasons).toEqual([]);
  expect(due(host, id, work).reasons).toEqual([reason]);
  const report = host.wrap(id, "progress", work);
  expect(host.receive(report).disposition).toBe("delivered");
  expect(host.receive(report).disposition).toBe("duplicate");
  host.advance(SECOND);
  expect(due(host, id, work).reasons).toEqual([]);
  expect(host.send(id, "progress", work).disposition).toBe("absorbed");
});

test.each([
  [[49, 50, 74, 75, 99, 100, 120], 3],
  [[10, 80, 60, 90], 1],
])("using %j of 100 tokens gives %i receipts", (steps, receipts) => {
  const host = new Supervisor();
  const id = host.spawn({ budget: { tokens: 100 } });
  for (const tokens of steps) host.send(id, "progress", { used: { tokens } });
  expect(host.eventsOf("subagent.progressed")).toHaveLength(receipts);
});

test("a handle that sleeps until nextAt meets every ping and every mark of a time budget", () => {
  const host = new Supervisor();
  const start = host.now;
  const id = host.spawn({ budget: { timeMs: 16 * MINUTE } });
  const wakings = Array.from({ length: 5 }, () => {
    host.advance(due(host, id).nextAt - host.now);
    const { reasons } = due(host, id);
    host.send(id, "progress");
    return `${(host.now - start) / MINUTE} ${reasons}`;
  });
  expect(wakings).toEqual(["5 ping", "8 budget", "12 budget", "16 budget", "21 ping"]);
  host.cancel(id);
  expect(due(host, id)).toEqual({ reasons: [] });
});

test("a faster pace applies at once, but loses no child that has yet to hear of it", () => {
  const host = new Supervisor();
  const agent = host.spawn();
  host.run(setPingInterval, { agent, pingIntervalMs: 10 * SECOND });
  expect(due(host, agent).nextAt).toBe(host.now + 10 * SECOND);
  host.advance(5 * MINUTE);
  expect(host.send(agent, "progress").status).toBe("running");
  host.advance(30 * SECOND);
  expect(host.child(agent).status).toBe("lost");
});
