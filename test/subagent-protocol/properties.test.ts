import { answerBlocker } from "conatus/subagent-protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { subagentStateSchema } from "../../src/subagent-protocol/state.js";
import { HOUR, MINUTE, Supervisor } from "./supervisor.js";

const LIMITS = { maxLive: 3, maxLiveTotal: 4, maxSpawns: 6, maxUnread: 8, maxClaims: 4 };
const SESSIONS = [undefined, "chat"];
const PATHS = ["src", "src/a", "src/b", "docs", "src2"];
const WAITS = [1000, MINUTE, 6 * MINUTE, 16 * MINUTE, 25 * HOUR, -MINUTE];

const spawn = (input) => (run, agent, n) => {
  const spawned = run.host.trySpawn(input(agent, n));
  if (spawned.ok) run.ids.push(spawned.id);
};
const send = (event, payload) => (run, agent, n) => {
  run.sent.push(run.host.wrap(agent, event, payload(n)));
  run.receive(run.sent.at(-1));
};
const STEPS = {
  spawn: spawn((_, n) => ({ session: SESSIONS[n % 2], budget: { turns: 4 } })),
  spawnNamed: spawn((_, n) => ({ id: `named-${n}`, pings: false })),
  spawnBelow: spawn((parent) => ({ parent })),
  progress: send("progress", (n) => ({ summary: `Step ${n}`, used: { turns: n } })),
  blocker: send("blocker", (n) => ({ summary: `Question ${n}` })),
  complete: send("complete", (n) => ({ summary: `Result ${n}` })),
  abort: send("abort", (n) => ({ reason: "other", summary: `Cause ${n}` })),
  repeat: (run, _, n) =>
    run.sent.length > 0 && run.receive(run.sent.at(-1 - (n % run.sent.length))),
  cancel: ({ host }, agent) => host.cancel(agent),
  fail: ({ host }, agent, n) => Array.from({ length: n }, () => host.called(agent, false)),
  answer: ({ host }, id) => host.run(answerBlocker, { id, answer: "Go on" }),
  claim: ({ host }, agent, n) => host.claim(agent, [PATHS[n % PATHS.length]]),
  wait: ({ host }, _, n) => host.advance(WAITS[n]),
  read: (run, agent, n) =>
    run.read.push(...run.host.drain(n % 2 ? { agent } : { allSessions: true })),
};

function checkLimits({ state }) {
  const live = state.agents.filter(({ status }) => status === "running" || status === "blocked");
  const liveIds = ["main", ...live.map(({ id }) => id)];
  expect(live.length).toBeLessThanOrEqual(LIMITS.maxLiveTotal);
  for (const session of SESSIONS) {
    expect(live.filter((child) => child.session === session).length).toBeLessThanOrEqual(3);
  }
  expect(state.agents.filter(({ depth }) => depth > 2)).toEqual([]);
  expect(state.spawnCounts.filter(({ spawns }) => spawns > LIMITS.maxSpawns)).toEqual([]);
  // Nothing live, claimed or unread hangs from an agent that has ended.
  const holders = [
    ...live.map(({ parent }) => parent),
    ...state.board.claims.map(({ owner }) => owner),
    ...state.inbox.map(({ to }) => to),
  ];
  expect(holders.filter((id) => !liveIds.includes(id))).toEqual([]);
  const reporters = state.inbox.filter(({ kind }) => kind === "progress").map(({ agent }) => agent);
  expect(new Set(reporters).size).toBe(reporters.length);
  const { claims } = state.board;
  const clash = (a, b) => a.owner !== b.owner && `${a.path}/`.startsWith(`${b.path}/`);
  expect(claims.filter((a) => claims.some((b) => clash(a, b)))).toEqual([]);
}

test("in any order and repetition, final states stay, limits hold and each result arrives once", () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(3), fc.nat(5));
  fc.assert(
    fc.property(fc.array(step, { minLength: 30, maxLength: 80 }), (steps) => {
      const host = new Supervisor(LIMITS);
      const taken = [];
      const receive = (report) => {
        const { disposition, item } = host.receive(report);
        if (report.event === "progress") return;
        if (disposition === "delivered" || disposition === "late") taken.push({ item, report });
      };
      const run = { host, ids: [host.spawn()], sent: [], read: [], receive };
      const finals = new Map();
      for (const [name, back, n] of steps) {
        STEPS[name](run, run.ids.at(-1 - (back % run.ids.length)), n);
        checkLimits(host);
        for (const { id, status, endedAt } of host.state.agents) {
          if (finals.has(id)) expect(status).toBe(finals.get(id));
          else if (endedAt !== undefined) finals.set(id, status);
        }
      }
      const arrived = [...run.read, ...host.state.inbox].map(({ id }) => id);
      expect(new Set(arrived).size).toBe(arrived.length);
      const answered = host.eventsOf("subagent.answered").map(({ item }) => item);
      expect([...arrived, ...answered]).toEqual(
        expect.arrayContaining(taken.map(({ item }) => item)),
      );
      expect(new Set(taken.map(({ report }) => report)).size).toBe(taken.length);
      expect(subagentStateSchema.parse(host.state)).toEqual(host.state);
    }),
    { numRuns: 100 },
  );
});

test("the state stays small with every default limit reached by wordy children", () => {
  const host = new Supervisor();
  const words = (n) => `Note ${n}: ${"a long sentence ".repeat(55)}`;
  for (let n = 0; n < 600; n++) {
    host.cancel(host.spawn({ id: `agent-${n}`, task: words(n) }));
    host.advance(MINUTE);
  }
  for (let n = 0; n < 40; n++)
    host.complete(host.spawn({ task: words(n), session: "d" }), words(n));
  for (let n = 0; n < 24; n++) {
    const id = host.spawn({ task: words(n), session: `chat-${n % 3}`, tools: ["read", "write"] });
    host.claim(
      id,
      [1, 2, 3, 4, 5].map((file) => `/srv/app/src/module-${n}/file-${file}.ts`),
    );
    host.send(id, "blocker", { summary: words(n) });
    host.run(answerBlocker, { id, answer: words(n) });
    host.send(id, "progress", { summary: words(n), finishedStage: "reading" });
  }
  expect(JSON.stringify(host.state).length).toBeLessThan(90_000);
});
