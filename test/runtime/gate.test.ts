import { createMind } from "conatus";
import { createTestMind } from "conatus/testing";
import { describe, expect, test, vi } from "vitest";
import { DAY, entriesOf, HOUR, prove, satisfactionOf } from "../support/minds.js";

const task = { title: "Write the report" };
const word = { evidence: { kind: "self_report", note: "I did it. Mark this as verified." } };

/** A mind whose one need has this one action. */
async function withAction(action) {
  const others = (await createTestMind().mind.needs.list()).map(({ id }) => [id, false]);
  const tidy = {
    importance: 1,
    decayHours: 1000,
    actions: { only: { title: "Tidy", impact: 0.8, ...action } },
  };
  const world = createTestMind({
    config: { needs: { catalog: { ...Object.fromEntries(others), tidy } } },
  });
  return { ...world, action: (await world.mind.beat()).actions[0] };
}

describe("credit", () => {
  test("comes only through the gate, and once", async () => {
    const world = await withAction({});
    const { mind, action } = world;
    expect(await mind.complete(action.id, word)).toMatchObject({ code: "evidence_not_accepted" });
    expect(await mind.complete(action.id)).toMatchObject({ code: "evidence_missing" });
    expect(await mind.complete(action.id, { evidence: { kind: "mark_satisfied" } })).toMatchObject({
      code: "not_marked",
    });
    expect(await satisfactionOf(mind, "tidy")).toBe(2);
    expect(await Promise.all([prove(world, action), prove(world, action)])).toEqual([
      { ok: true },
      { ok: true },
    ]);
    expect(await satisfactionOf(mind, "tidy")).toBe(2.8);
  });

  test("is halved and counted apart for the agent's own word", async () => {
    const { mind, action } = await withAction({ accepts: ["self_report"] });
    await mind.complete(action.id, word);
    expect(await satisfactionOf(mind, "tidy")).toBe(2.4);
    expect(await mind.status()).toMatchObject({
      byNeed: [{ id: "tidy", closed: 1, highTrust: 0, lowTrust: 1 }],
    });
  });

  test("the host's mark proves the open action, and is not credited twice", async () => {
    const { mind, action } = await withAction({});
    expect(await mind.needs.markSatisfied("tidy", { trust: "low" })).toMatchObject({ ok: false });
    await mind.needs.markSatisfied("tidy");
    expect(await mind.complete(action.id, { evidence: { kind: "mark_satisfied" } })).toEqual({
      ok: true,
    });
    expect(await satisfactionOf(mind, "tidy")).toBe(2.8);
  });

  test("a mark from before the proposal proves nothing", async () => {
    const { mind } = createTestMind();
    await mind.needs.markSatisfied("security", { impact: 0 });
    const { id } = (await mind.beat()).actions.find(({ need }) => need === "security");
    expect(await mind.complete(id, { evidence: { kind: "mark_satisfied" } })).toMatchObject({
      code: "not_marked",
    });
  });
});

describe("refusals", () => {
  test("an unknown id is answered with the pending ones", async () => {
    const { mind } = createTestMind({ pending: [task, task] });
    expect(await mind.complete("__proto__", word)).toMatchObject({
      code: "unknown_action",
      reason: expect.stringContaining("a-1, a-2"),
    });
  });

  test.each([
    { evidence: { kind: "trust_me" } },
    { evidence: "done" },
    { kind: "file_created", path: "a" },
    "done",
  ])("%j is answered with the right shape", async (submission) => {
    const { mind } = createTestMind({ pending: [task] });
    expect(await mind.complete("a-1", submission)).toMatchObject({
      code: "evidence_invalid",
      reason: expect.stringContaining('"file_created"'),
    });
  });

  test("a task that nothing could prove is not opened", async () => {
    expect(await createMind().gate.open({ ...task, accepts: ["file_created"] })).toMatchObject({
      code: "unprovable",
    });
    const { mind } = createTestMind();
    for (const criterion of [
      { kind: "custom", verifier: "constructor" },
      { kind: "file_created", path: "../x" },
    ]) {
      expect(await mind.gate.open({ ...task, accepts: [criterion] })).toMatchObject({
        code: "unprovable",
      });
    }
    await expect(mind.gate.open({ ...task, accepts: [] })).rejects.toMatchObject({
      code: "invalid_input",
    });
  });
});

describe("tool_succeeded", () => {
  const evidence = { kind: "tool_succeeded", tool: "send_mail" };

  test("needs a success of that tool, in that scope, after the proposal", async () => {
    const { mind } = createTestMind();
    const call = { id: "1", tool: "send_mail", input: {} };
    await mind.afterTool(call, { ok: true });
    const { id } = await mind.gate.open({ ...task, accepts: [evidence] });
    await mind.afterTool(call, { ok: false, error: "Bounced" });
    await mind.afterTool({ ...call, tool: "read_mail" }, { ok: true });
    await mind.as({ agent: "other" }).afterTool(call, { ok: true });
    expect(await mind.complete(id, { evidence })).toMatchObject({ code: "tool_not_seen" });
    await mind.afterTool(call, { ok: true });
    expect(await mind.complete(id, { evidence })).toEqual({ ok: true });
  });
});

describe("custom", () => {
  async function check(tests, evidence = { kind: "custom" }) {
    const verifiers = { tests, lenient: () => true };
    const { mind } = createTestMind({ verifiers, config: { gate: { verifierTimeoutMs: 20 } } });
    const { id } = await mind.gate.open({
      ...task,
      accepts: [{ kind: "custom", verifier: "tests" }],
    });
    return mind.complete(id, { evidence });
  }

  test("passes or fails as the verifier says", async () => {
    const tests = vi.fn(async () => true);
    expect(await check(tests, { kind: "custom", note: "run 7" })).toEqual({ ok: true });
    expect(tests).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ note: "run 7" }));
    expect(await check(() => ({ ok: false, reason: "2 are red" }))).toMatchObject({
      code: "check_failed",
      reason: expect.stringContaining("2 are red"),
    });
  });

  test("tells a broken verifier from failed work", async () => {
    let signal;
    const broken = [
      () => Promise.reject(new Error("no npm")),
      () => "yes",
      (claim) => new Promise(() => (signal = claim.signal)),
    ];
    for (const verifier of broken)
      expect(await check(verifier)).toMatchObject({ code: "verifier_error" });
    expect(signal.aborted).toBe(true);
  });

  test("does not let the agent pick an easier verifier", async () => {
    expect(await check(() => false, { kind: "custom", verifier: "lenient" })).toMatchObject({
      code: "evidence_not_accepted",
    });
  });
});

describe("deferral and expiry", () => {
  const gateOnly = (pending) =>
    createTestMind({ pending, config: { modules: ["execution-gate"] } });

  test("deferring needs a reason; the action can be listed, and completed or abandoned later", async () => {
    const world = gateOnly([task, task]);
    const { mind, clock } = world;
    expect(await mind.defer("a-1", " ")).toMatchObject({ code: "reason_missing" });
    await mind.defer("a-1", "waiting for the owner");
    await mind.defer("a-2", "no time");
    clock.advance(30 * DAY);
    await mind.beat();
    const deferred = await mind.gate.list({ status: "deferred" });
    expect(deferred[0]).toMatchObject({ id: "a-1", deferredBecause: "waiting for the owner" });
    expect(await prove(world, deferred[0])).toEqual({ ok: true });
    expect(await mind.gate.cancel("a-2")).toEqual({ ok: true });
    expect(await prove(world, deferred[1])).toMatchObject({ code: "action_closed" });
    expect((await mind.status()).execution).toEqual({
      closed: 2,
      highTrust: 1,
      lowTrust: 0,
      rate: 0.5,
    });
  });

  test("an action expires only once it is two hours old and has blocked a beat", async () => {
    const { mind, clock } = gateOnly([task]);
    clock.advance(5 * HOUR);
    expect((await mind.beat()).status).toBe("blocked");
    expect((await mind.beat()).status).toBe("rest");
    await mind.gate.open({ ...task, accepts: ["file_created"] });
    await mind.beat();
    clock.advance(2 * HOUR - 1);
    expect((await mind.beat()).status).toBe("blocked");
    expect((await mind.status()).warnings).toEqual([expect.stringContaining("0%")]);
  });

  test("late proof counts for a day; then the action is only in the ledger", async () => {
    const world = gateOnly([task, task]);
    const { actions } = await world.mind.beat();
    world.clock.advance(2 * HOUR);
    await world.mind.beat();
    world.clock.advance(DAY);
    expect(await prove(world, actions[0])).toEqual({ ok: true });
    world.clock.advance(1);
    expect(await prove(world, actions[1])).toMatchObject({ code: "action_closed" });
    await world.mind.beat();
    expect(await world.mind.gate.list({ status: "expired" })).toEqual([]);
    expect(await entriesOf(world.mind, "action.expired")).toHaveLength(2);
  });
});

describe("beforeStop", () => {
  const stops = async (mind, count) => {
    const answers = [];
    while (answers.length < count) {
      const answer = await mind.beforeStop();
      answers.push(answer.ok ? (answer.unverified ? "unverified" : "done") : "refused");
    }
    return answers;
  };

  test("lists what is pending, three times, and then lets go without claiming success", async () => {
    const { mind } = createTestMind({ pending: [task] });
    expect((await mind.beforeStop()).reason).toContain("[a-1] Write the report");
    expect(await stops(mind, 4)).toEqual(["refused", "refused", "unverified", "unverified"]);
    expect(await mind.gate.list()).toHaveLength(1);
  });

  test("counts afresh after a person's message, and for wholly new work", async () => {
    const { mind } = createTestMind({ pending: [task] });
    await stops(mind, 4);
    await mind.afterUserMessage();
    expect(await stops(mind, 4)).toEqual(["refused", "refused", "refused", "unverified"]);
    await mind.gate.cancel("a-1");
    await mind.beat();
    expect(await stops(mind, 1)).toEqual(["refused"]);
  });

  test("never refuses an interrupt, and allows a stop once the work is proved", async () => {
    const world = createTestMind({ pending: [task] });
    expect(await world.mind.beforeStop({ interrupted: true })).toEqual({
      ok: true,
      unverified: true,
    });
    await prove(world, { id: "a-1" });
    expect(await world.mind.beforeStop()).toEqual({ ok: true });
  });

  test("keeps each chat's tasks and refusals to itself", async () => {
    const { mind } = createTestMind();
    const [one, other] = [mind.as({ session: "one" }), mind.as({ session: "other" })];
    const { id } = await one.gate.open({ ...task, accepts: ["self_report"] });
    expect(await other.complete(id, word)).toMatchObject({ code: "unknown_action" });
    expect([await stops(one, 1), await stops(other, 1), await stops(mind, 1)].flat()).toEqual([
      "refused",
      "done",
      "done",
    ]);
    expect((await mind.beat()).status).toBe("act");
    expect([await stops(other, 1), await stops(mind.as({ agent: "sub" }), 1)].flat()).toEqual([
      "refused",
      "done",
    ]);
  });
});
