import { createMind, memoryStorage } from "conatus";
import { createTestMind, fakeClock, memoryWorkspace } from "conatus/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, entriesOf, HOUR, MINUTE, prove } from "../support/minds.js";

const modules = ["execution-gate", "heartbeat-fsm"];
const goals = [{ id: "app", title: "Ship the app", subtasks: ["Import bookmarks"] }];

/** A mind with one goal and no needs, and a way to do and prove its next action. */
function goalMind(config = {}) {
  const world = createTestMind({ goals, config: { modules, ...config } });
  const next = async () => (await world.mind.beat()).actions[0];
  const deliver = ({ id, outputTypes }, output) => {
    world.workspace.write(`${id}.md`, `The work for ${id}.`);
    return world.mind.complete(id, {
      evidence: { kind: "file_created", path: `${id}.md` },
      output: { type: outputTypes.at(-1), summary: `Did ${id}`, ...output },
    });
  };
  return { ...world, next, deliver };
}

describe("goal work", () => {
  test("is briefed in a few lines, and names the rule that decided", async () => {
    const { mind } = goalMind({ goals: { effort: { languages: ["English", "Chinese"] } } });
    const { actions, briefing } = await mind.beat();
    expect(actions).toMatchObject([{ source: "goal", goal: "app", rule: "roll", waived: [] }]);
    expect(briefing).toMatch(/5 searches \(across English, Chinese\)[^]*leave a baton/);
    expect(briefing).toContain(actions[0].fileName);
    expect(briefing.length).toBeLessThan(1000);
  });

  test("passes the gate and the self-check together, so a refusal spends no evidence", async () => {
    const { mind, next, deliver } = goalMind();
    const action = await next();
    expect((await mind.complete(action.id, {})).reason).toMatch(/needs evidence[^]*output\.type/);
    const evidence = { kind: "self_report", note: "Done" };
    const output = { type: "tool", summary: "A tool" };
    expect((await mind.complete(action.id, { evidence, output })).ok).toBe(false);
    expect((await deliver(action, { type: "essay" })).code).toBe("invalid_output");
    expect(await mind.status()).toMatchObject({ pending: [action], goals: [{ served: 0 }] });

    expect(await deliver(action)).toEqual({ ok: true });
    expect(await deliver(action)).toEqual({ ok: true });
    expect(await mind.status()).toMatchObject({ pending: [], goals: [{ served: 1 }] });
  });

  test("counts the searches and reads that the host saw succeed", async () => {
    const effort = { searchTools: ["search"], readTools: ["fetch"], searches: 2, reads: 1 };
    const { mind, clock, next, deliver } = goalMind({ goals: { effort } });
    const action = await next();
    const call = (tool, result = { ok: true }) => mind.afterTool({ tool, input: {} }, result);
    await call("search");
    await call("search", { ok: false, error: "Timed out" });
    await call("fetch");
    clock.advance(5 * MINUTE);
    const output = { type: "research", effort: { searches: 9, reads: 9 } };
    expect((await deliver(action, output)).reason).toMatch(/2 searches with search.*made 1/);
    await call("search");
    await deliver(action, output);
    expect(await entriesOf(mind, "goal.served")).toMatchObject([{ shallow: false }]);
  });

  test("that keeps expiring while needs are proved makes its goal wait, with one notice", async () => {
    const world = createTestMind({ goals, config: { goals: { quietHours: null } } });
    const { mind, clock } = world;
    for (let hour = 0; hour <= 6; hour++, clock.advance(HOUR)) {
      for (const action of (await mind.beat()).actions) if (action.need) await prove(world, action);
      await mind.needs.markSatisfied("security", { impact: 0.1 });
    }
    expect(await mind.goals.list()).toMatchObject([{ status: "waiting" }]);
    expect(await mind.goals.notices()).toMatchObject([
      { text: expect.stringContaining('"Ship the app" waits for a day') },
    ]);
  });

  test("keeps no secret of its output", async () => {
    const { mind, next, deliver } = goalMind();
    const text = "Log in with password=hunter2";
    const notice = { level: "major", text };
    await deliver(await next(), { summary: text, baton: text, notice });
    const kept = JSON.stringify([await mind.goals.status(), await mind.goals.notices()]);
    expect(kept.match(/password=\[redacted\]/g).length).toBeGreaterThanOrEqual(3);
    expect(kept).not.toContain("hunter2");
  });

  test("is proved by the host's word where there is no workspace", async () => {
    const mind = createMind({ config: { modules } });
    await mind.goals.add(goals[0]);
    const [{ id }] = (await mind.beat()).actions;
    const output = { type: "tool", summary: "An importer", subtaskDone: "Import bookmarks" };
    expect((await mind.complete(id, { output })).reason).toContain('{ kind: "mark_satisfied" }');
    await mind.complete(id, { evidence: { kind: "mark_satisfied" }, output });
    await mind.goals.add({ id: "app", title: "Ship it" });
    expect(await mind.goals.list()).toMatchObject([
      { title: "Ship it", served: 1, subtasks: [{ done: true }] },
    ]);
  });

  test("gives way to a fallback task while every goal waits, or to rest", async () => {
    const [busy, idle] = [goalMind(), goalMind({ goals: { neverIdle: false } })];
    for (const { mind, clock } of [busy, idle]) {
      await mind.goals.wait("app", { until: clock() + DAY });
    }
    expect(await busy.next()).toMatchObject({ source: "goal", mode: "fallback" });
    expect((await idle.mind.beat()).status).toBe("rest");
    idle.clock.advance(DAY);
    expect((await idle.next()).goal).toBe("app");
  });
});

test("the owner's message comes first past a blocked gate, and the goal work stays open", async () => {
  const { mind, next, deliver } = goalMind();
  const work = await next();
  expect((await mind.beat()).status).toBe("blocked");
  const urgent = [{ title: "The build failed", kind: "failed-task" }, { title: "Are you there?" }];
  const { status, actions } = await mind.beat({ urgent });
  expect(status).toBe("act");
  expect(actions.map(({ title }) => title)).toEqual([urgent[1].title, urgent[0].title, work.title]);
  expect(await deliver(work)).toEqual({ ok: true });
});

test("with a goal no beat that runs is idle, and a restart before every call changes nothing", async () => {
  const onPending = (act) => async (world) => {
    const { pending, deferred } = await world.mind.status();
    const [action] = [...pending, ...deferred];
    return action && act(world, action);
  };
  const beat = async ({ mind }) => {
    const result = await mind.beat();
    if (result.status === "rest") expect(result.reason).toBe("backing_off");
    else expect(result.actions.map(({ source }) => source)).toEqual(["goal"]);
    return result;
  };
  const move = fc.constantFrom(
    beat,
    beat,
    onPending(prove),
    onPending(({ mind }, { id }) => mind.complete(id, {})),
    onPending(({ mind }, { id }) => mind.defer(id, "Later")),
    onPending(({ mind }, { id }) => mind.gate.cancel(id)),
    ...[3 * HOUR, 2 * DAY].map((ms) => (world) => world.clock.advance(ms)),
    ...["wait", "release", "finish"].map((change) => (world) => world.mind.goals[change]("app")),
    ({ mind }) => mind.goals.add({ id: "__proto__", title: "Another" }),
  );
  const play = async (moves, restarts) => {
    const [clock, workspace, storage] = [fakeClock(), memoryWorkspace(), memoryStorage()];
    const start = () => createMind({ clock, workspace, storage, config: { modules } });
    const world = { mind: start(), clock, workspace };
    await world.mind.goals.add(goals[0]);
    const results = [];
    for (const act of [...moves, beat]) {
      if (restarts) world.mind = start();
      results.push(await act(world));
    }
    return [results, await world.mind.goals.status()];
  };
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 30, size: "max" }), async (moves) => {
      expect(await play(moves, true)).toEqual(await play(moves, false));
    }),
    { numRuns: 25 },
  );
});

describe("hours", () => {
  test.each([
    ["Asia/Shanghai", "2026-03-07T22:00+08:00", "2026-03-08T08:00+08:00"],
    ["Asia/Shanghai", "2026-10-31T22:00+08:00", "2026-11-01T08:00+08:00"],
    ["America/Los_Angeles", "2026-03-07T22:00-08:00", "2026-03-08T08:00-07:00"],
    ["America/Los_Angeles", "2026-10-31T22:00-07:00", "2026-11-01T08:00-08:00"],
  ])("in %s, the night from %s ends at %s", async (timeZone, evening, morning) => {
    const [from, to] = [Date.parse(evening), Date.parse(morning)];
    const talker = goalMind({ timeZone });
    const sleeper = goalMind({
      timeZone,
      limits: { activeHours: { start: "08:00", end: "23:00" } },
    });
    const sent = [];
    for (let now = from; now <= to + HOUR; now += HOUR) {
      for (const { clock } of [talker, sleeper]) clock.set(now);
      const night = now > from && now < to;
      expect(await sleeper.mind.beat()).toMatchObject(
        night ? { reason: "outside_active_hours", nextBeatAt: to } : { actions: [{ goal: "app" }] },
      );
      if (now < to) {
        await talker.deliver(await talker.next(), { notice: { level: "major", text: "News" } });
      }
      const due = await talker.mind.goals.notices();
      sent.push(...due.map(({ level, text }) => [now, level, text.match(/News/g).length]));
      await talker.mind.goals.acknowledge(due.map(({ id }) => id));
    }
    expect(sent).toEqual([
      [from, "major", 1],
      [to, "digest", (to - from) / HOUR - 1],
    ]);
  });

  test("an unknown zone is a config error", () => {
    expect(() => createMind({ config: { timeZone: "Pacific Time" } })).toThrow(/timeZone: .*IANA/);
  });
});
