import { acknowledgeReports, answerBlocker, checkSubagentStop } from "conatus/subagent-protocol";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, refusal, SECOND, Supervisor } from "./supervisor.js";

const kinds = (items) => items.map(({ kind }) => kind);

test("a thousand progress reports from 8 children leave 8 items, and every blocker and result arrives", () => {
  const host = new Supervisor();
  const ids = Array.from({ length: 8 }, () => host.spawn());
  const handled = [];
  for (let n = 0; n < 1000; n++) {
    host.advance(SECOND);
    const stage = n % 7 === 0 ? { finishedStage: `stage ${n}` } : {};
    host.send(ids[n % 8], "progress", { summary: `Step ${n}`, ...stage });
    expect(host.inbox().length).toBeLessThanOrEqual(8);
    if (n % 45 !== 0) continue;
    const { item } = host.send(ids[n % 8], "blocker", { summary: `Question ${n}` });
    handled.push(host.inbox().find(({ id }) => id === item).summary);
    host.run(acknowledgeReports, { ids: [item] });
  }
  expect(handled).toEqual(Array.from({ length: 23 }, (_, n) => `Question ${n * 45}`));
  expect(new Set(kinds(host.inbox()))).toEqual(new Set(["progress"]));
  ids.forEach((id) => host.complete(id));
  expect(kinds(host.inbox())).toEqual(Array(8).fill("complete"));
});

describe("a result", () => {
  test("comes again under one id until it is acknowledged, and never after", () => {
    const host = new Supervisor();
    const id = host.spawn();
    const report = host.wrap(id, "complete", { summary: "Done", result: { a: 1, b: 2 } });
    const { item } = host.receive(report);
    expect(host.receive(JSON.stringify(report)).disposition).toBe("duplicate");
    host.advance(MINUTE);
    expect(host.send(id, "complete", { result: { b: 2, a: 1 }, summary: "Done" }).disposition).toBe(
      "duplicate",
    );
    expect(host.complete(id, "Done, as I said")).toEqual(refusal("subagent_ended", "nothing more"));
    expect(host.inbox()).toMatchObject([{ id: item, payload: report.payload, wake: true }]);

    expect(host.run(acknowledgeReports, { ids: [item] })).toEqual([item]);
    expect(host.run(acknowledgeReports, { ids: [item] })).toEqual([]);
    host.receive(report);
    host.advance(48 * HOUR);
    expect(host.receive(report)).toEqual(refusal("subagent_ended"));
    expect(host.inbox()).toEqual([]);
    expect(host.eventsOf("subagent.completed")).toHaveLength(1);
  });

  test("can be acknowledged only by its reader", () => {
    const host = new Supervisor();
    const { item } = host.complete(host.spawn({ session: "a" }));
    for (const by of [{ session: "b" }, { agent: host.spawn(), allSessions: true }]) {
      expect(host.run(acknowledgeReports, { ids: [item], by })).toEqual([]);
    }
  });

  test("that is large travels in its event, and a small one is redacted", () => {
    const host = new Supervisor();
    const payload = { summary: "word ".repeat(2000), result: "x ".repeat(20_000) };
    const { item } = host.send(host.spawn(), "complete", payload, { ledgerVersion: 7 });
    host.send(host.spawn(), "complete", {
      summary: "password=hunter2x",
      result: { apiKey: "abc" },
    });
    expect(host.inbox()).toMatchObject([
      { truncated: true, ledgerVersion: 7 },
      { summary: "password=[redacted]", payload: { result: { apiKey: "[redacted]" } } },
    ]);
    expect(host.events.find((event) => event.item === item).payload).toEqual(payload);
    expect(JSON.stringify(host.state).length).toBeLessThan(2000);
  });

  test("that is late is kept, and changes no final state", () => {
    const host = new Supervisor();
    const id = host.spawn();
    host.advance(15 * MINUTE);
    expect(host.complete(id)).toMatchObject({ disposition: "late", status: "lost" });
    expect(host.complete(id).disposition).toBe("duplicate");
    expect(host.inbox()).toMatchObject([{ kind: "lost" }, { kind: "complete", late: true }]);
    expect(host.child(id).status).toBe("lost");
  });

  test("of an abort keeps its reason and its partial work", () => {
    const host = new Supervisor();
    const payload = { reason: "wrong_track", summary: "Wrong service", partial: ["a.log"] };
    expect(host.send(host.spawn(), "abort", payload).status).toBe("aborted");
    expect(host.inbox()).toMatchObject([{ kind: "abort", reason: "wrong_track", payload }]);
  });

  test.each([
    ["in the result", { tokens: 100 }, () => ({ used: { tokens: 100 } })],
    ["earlier", { turns: 5 }, (host, id) => void host.send(id, "progress", { used: { turns: 6 } })],
    ["on the supervisor's clock", { timeMs: MINUTE }, (host) => host.advance(MINUTE)],
  ])("is no success when the budget was spent %s", (_, budget, spend) => {
    const host = new Supervisor();
    const id = host.spawn({ budget });
    const payload = { summary: "All done", result: 1, ...spend(host, id) };
    expect(host.send(id, "complete", payload).status).toBe("aborted");
    expect(host.inbox()).toMatchObject([
      { kind: "abort", reason: "budget_exhausted", payload: { summary: "All done", partial: 1 } },
    ]);
    expect(host.eventsOf("subagent.completed")).toEqual([]);
  });

  test("that needs proof leaves the child live until the gate passes it", () => {
    const host = new Supervisor();
    const id = host.spawn({ gate: { task: "task-1", proof: "Create a file." } });
    const evidence = { kind: "file_created", path: "a.md" };
    const report = host.wrap(id, "complete", { summary: "Done", evidence });
    expect(host.receive(report)).toEqual(refusal("proof_required"));
    const proof = { ok: false, code: "file_missing", reason: "Create a.md." };
    expect(host.receive(report, { proof })).toEqual(proof);
    expect(host.child(id).status).toBe("running");
    expect(host.receive(report, { proof: { ok: true } }).status).toBe("completed");
    expect(host.inbox()).toMatchObject([{ kind: "complete", proven: true }]);
  });

  test("that is late is marked unproven, and the ending names the gate task to close", () => {
    const host = new Supervisor();
    const id = host.spawn({ gate: { task: "task-1", proof: "Create a file." } });
    host.cancel(id);
    host.complete(id);
    expect(host.eventsOf("subagent.cancelled")).toMatchObject([{ gateTask: "task-1" }]);
    expect(host.inbox()).toMatchObject([{ late: true, proven: false }]);
  });
});

test("a report for an unknown child, another child or another parent is refused", () => {
  const host = new Supervisor();
  const [one, other] = [host.spawn({ session: "a" }), host.spawn()];
  const report = host.wrap(one, "complete", { summary: "Done" });
  expect(host.complete("sub_99")).toEqual(refusal("unknown_subagent", "one JSON object"));
  expect(host.receive(report, { from: other })).toEqual(
    refusal("wrong_subagent", `"sub_agent_id":"${other}"`),
  );
  for (const parent_session of [other, "b", "main/b"]) {
    expect(host.receive({ ...report, parent_session })).toEqual(
      refusal("wrong_parent", '"parent_session":"main/a"'),
    );
  }
  expect(host.inbox({ allSessions: true })).toEqual([]);
});

test("order is that of arrival, whatever the children's clocks say", () => {
  const host = new Supervisor();
  for (const year of [2099, 1999]) {
    const report = host.wrap(host.spawn(), "complete", { summary: `From ${year}` });
    host.receive({ ...report, timestamp: `${year}-01-01T00:00:00+09:00` });
  }
  expect(host.inbox().map(({ summary }) => summary)).toEqual(["From 2099", "From 1999"]);
});

describe("a blocker", () => {
  test("counts once, and its answer reaches the child", () => {
    const host = new Supervisor();
    const id = host.spawn();
    const report = host.wrap(id, "blocker", { summary: "Which branch?" });
    const { item } = host.receive(report);
    host.advance(SECOND);
    expect(host.send(id, "blocker", report.payload)).toMatchObject({
      disposition: "duplicate",
      item,
    });
    expect(host.child(id).status).toBe("blocked");

    expect(host.run(answerBlocker, { id: item, answer: "Use main" })).toEqual({ ok: true });
    expect(host.child(id)).toMatchObject({ status: "running", blockers: [{ answer: "Use main" }] });
    expect(host.receive(report).disposition).toBe("duplicate");
    expect(host.inbox()).toEqual([]);
    expect(host.send(id, "blocker", report.payload).disposition).toBe("delivered");
  });

  test("can be answered at length, by the child's id, and only from above", () => {
    const host = new Supervisor();
    const [id, sibling] = [host.spawn(), host.spawn()];
    const answer = "Read this. ".repeat(500);
    expect(host.run(answerBlocker, { id, answer })).toEqual(refusal("unknown_blocker"));
    host.send(id, "blocker", { summary: "Which branch?" });
    expect(host.run(answerBlocker, { id, answer, by: { agent: sibling } })).toEqual(
      refusal("not_your_subagent"),
    );
    host.run(answerBlocker, { id, answer, ledgerVersion: 9 });
    expect(host.child(id).blockers).toMatchObject([{ truncated: true, ledgerVersion: 9 }]);
    expect(host.eventsOf("subagent.answered")).toMatchObject([{ answer }]);
  });

  test("in a flood is refused, not dropped, and others still get through", () => {
    const host = new Supervisor();
    const [noisy, quiet] = [host.spawn(), host.spawn()];
    const sent = Array.from({ length: 100 }, (_, n) =>
      host.send(noisy, "blocker", { summary: `Question ${n}` }),
    );
    expect(sent.at(-1)).toEqual(refusal("inbox_full", "send this again"));
    expect(host.inbox()).toHaveLength(sent.filter(({ ok }) => ok).length);
    expect(host.send(quiet, "blocker", { summary: "Which branch?" }).ok).toBe(true);
    expect(host.complete(noisy).disposition).toBe("delivered");
  });
});

test("a parent is not left waiting for a child that waits for it", () => {
  const host = new Supervisor();
  const id = host.spawn();
  expect(checkSubagentStop(host.state).reason).not.toContain("answer");
  host.send(id, "blocker", { summary: "Which logs?" });
  host.drain();
  expect(checkSubagentStop(host.state).reason).toContain("answer its blocker");
});

test("a stop is refused with the live children and the unread results", () => {
  const host = new Supervisor();
  const [live, done] = [host.spawn({ task: "Check DNS" }), host.spawn()];
  const { item } = host.complete(done);
  const stop = checkSubagentStop(host.state);
  expect(stop).toEqual(refusal("subagents_pending", `"${live}" (running: "Check DNS")`));
  expect(stop.reason).toContain(`${item} (complete from "${done}")`);
  expect(checkSubagentStop(host.state, { session: "other" })).toEqual({ ok: true });
  host.cancel(live);
  host.drain();
  expect(checkSubagentStop(host.state)).toEqual({ ok: true });
});
