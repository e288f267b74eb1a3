import { checkSubagentStop } from "conatus/subagent-protocol";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, refusal, Supervisor } from "./supervisor.js";

function expectEndAfter(host, id, ms, ending) {
  host.advance(ms - 1);
  expect(host.child(id).status).toBe("running");
  host.advance(1);
  expect(host.child(id)).toMatchObject(ending);
}

describe("a dead child does not run for ever", () => {
  test("three silent intervals lose it once, and free its slot and its claims", () => {
    const host = new Supervisor({ maxLive: 1 });
    const id = host.spawn();
    host.claim(id, ["src"]);
    expectEndAfter(host, id, 15 * MINUTE, { status: "lost", reason: "silent" });
    host.advance(HOUR);
    expect(host.eventsOf("subagent.lost")).toHaveLength(1);
    expect(host.inbox()).toMatchObject([{ kind: "lost", agent: id }]);
    expect(host.claim(host.spawn(), ["src"]).ok).toBe(true);
    expect(host.send(id, "progress")).toEqual(refusal("subagent_ended", "lost"));
  });

  test("one that cannot ping gets an hour", () => {
    const host = new Supervisor();
    expectEndAfter(host, host.spawn({ pings: false }), HOUR, { status: "lost" });
  });

  test("a declared long operation extends the wait, up to the hard deadline", () => {
    const host = new Supervisor();
    for (const [expectedBlockMs, waitMs] of [
      [HOUR, HOUR + 15 * MINUTE],
      [1e300, 4 * HOUR],
    ]) {
      const id = host.spawn();
      host.send(id, "progress", { expectedBlockMs });
      expectEndAfter(host, id, waitMs, { status: "lost" });
    }
  });

  test("one that hangs while its handle pings is stopped at its deadline", () => {
    const host = new Supervisor();
    const id = host.spawn({ maxRunMs: HOUR });
    for (let n = 0; n < 11; n++) {
      host.advance(5 * MINUTE);
      host.send(id, "progress");
    }
    expectEndAfter(host, id, 5 * MINUTE, { status: "aborted", reason: "deadline" });
  });

  test("a time budget longer than the default deadline is not cut short", () => {
    const host = new Supervisor();
    const id = host.spawn({ budget: { timeMs: 10 * HOUR } });
    expect(host.child(id).deadlineAt).toBeGreaterThan(host.now + 10 * HOUR);
  });
});

describe("descendants", () => {
  test.each([
    ["cancelled", (host, id) => host.cancel(id)],
    ["aborted", (host, id) => host.send(id, "abort", { reason: "other", summary: "No way" })],
    ["lost", (host) => host.advance(15 * MINUTE)],
  ])("are stopped when their ancestor is %s, and their results still arrive", (status, end) => {
    const host = new Supervisor({ maxDepth: 3 });
    const top = host.spawn();
    const middle = host.spawn({ parent: top, pings: false });
    const [bottom, done] = [1, 2].map(() => host.spawn({ parent: middle, pings: false }));
    host.claim(bottom, ["src"]);
    host.complete(done, "Early");
    end(host, top);

    expect(host.child(top).status).toBe(status);
    for (const id of [middle, bottom]) {
      expect(host.check(id)).toEqual(refusal("subagent_ended", "parent_ended"));
      expect(host.trySpawn({ parent: id })).toEqual(refusal("subagent_ended"));
    }
    expect(host.state.board.claims).toEqual([]);
    host.complete(bottom, "Late");
    const results = host.inbox().filter(({ kind }) => kind === "complete");
    expect(results.map(({ summary }) => summary)).toEqual(["Early", "Late"]);
  });

  test("of a child that completes go on, under the agent above it", () => {
    const host = new Supervisor();
    const parent = host.spawn();
    const id = host.spawn({ parent });
    const report = host.wrap(id, "complete", { summary: "Done" });
    host.complete(parent);
    host.drain();
    expect(checkSubagentStop(host.state)).toEqual(refusal("subagents_pending", id));
    expect(host.receive(report).disposition).toBe("delivered");
    expect(host.inbox()).toMatchObject([{ agent: id }]);
  });
});

test("only an agent above a child can cancel it, and a parent that did not is told", () => {
  const host = new Supervisor();
  const parent = host.spawn({ session: "a" });
  const id = host.spawn({ parent });
  expect(host.cancel(parent, { by: { agent: id } })).toEqual(refusal("not_your_subagent"));
  expect(host.cancel(id, { by: { session: "b" } })).toEqual(refusal("not_your_subagent"));
  expect(host.cancel("ghost")).toEqual(refusal("unknown_subagent"));
  host.cancel(id, { reason: "No longer needed" });
  expect(host.inbox({ agent: parent })).toMatchObject([
    { kind: "cancelled", summary: "Cancelled by main: No longer needed" },
  ]);
  host.complete(parent);
  expect(host.cancel(parent)).toEqual({ ok: true, status: "completed" });
});

test.each([undefined, "host-named"])("a cancelled child (id %s) stays dead once pruned", (id) => {
  const host = new Supervisor();
  const agent = host.spawn({ id });
  host.cancel(agent);
  host.advance(25 * HOUR);
  expect(host.child(agent)).toBeUndefined();
  expect(host.check(agent)).toEqual(refusal("subagent_ended"));
  expect(host.claim(agent, ["src"])).toEqual(refusal("subagent_ended"));
  expect(host.trySpawn({ id: agent, resume: true })).toEqual(refusal("id_taken"));
});

test("a lost child's late result outlasts a rush of finished siblings", () => {
  const host = new Supervisor();
  const id = host.spawn();
  host.advance(15 * MINUTE);
  for (let n = 0; n < 50; n++) host.complete(host.spawn());
  expect(host.complete(id).disposition).toBe("late");
});
