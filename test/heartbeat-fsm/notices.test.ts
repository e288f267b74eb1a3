import { acknowledgeNotices, dueNotices } from "conatus/heartbeat-fsm";
import { expect, test } from "vitest";
import { postNotice } from "../../src/heartbeat-fsm/notices.js";
import { Agent, DAY, HOUR, MINUTE } from "./agent.js";

const due = (agent) => dueNotices(agent.state, agent.context);

function send(agent) {
  const notices = due(agent);
  agent.run(acknowledgeNotices, { ids: notices.map(({ id }) => id) });
  return notices;
}

test("routine is only recorded, valuable is cut to three lines and major goes whole", () => {
  const agent = new Agent({ goals: ["A"] });
  for (const level of ["routine", "valuable", "major"]) {
    agent.serve({ notice: { level, text: "1\r\n\r\n2\n3\n4" } });
  }
  expect(due(agent).map(({ text }) => text)).toEqual(["1\n2\n3…", "1\n2\n3\n4"]);
  expect(agent.eventsOf("notice.recorded")).toHaveLength(1);
});

test("a notice needs no goal, waits to be acknowledged, and is not repeated under its key", () => {
  const agent = new Agent();
  const notice = { level: "valuable", text: "Backing off", key: "back-off" };
  expect(agent.run(postNotice, notice)).toBe("queued");
  agent.now += 3 * DAY;
  expect(send(agent)).toMatchObject([{ text: "Backing off" }]);
  const { state } = agent;
  expect(agent.run(postNotice, notice)).toBe("repeated");
  expect(send(agent)).toEqual([]);
  expect(agent.state).toBe(state);
});

test.each([
  [{}, []],
  [{ majorInQuietHours: true }, ["major"]],
  [{ quietHours: null }, ["valuable", "major"]],
])("at midnight, %j lets out %j", (config, levels) => {
  const agent = new Agent({ config });
  agent.now += 12 * HOUR;
  for (const level of ["valuable", "major"]) agent.run(postNotice, { level, text: level });
  expect(due(agent).map(({ level }) => level)).toEqual(levels);
});

test("a notice that was not sent by the evening is not sent at night", () => {
  const agent = new Agent();
  agent.run(postNotice, { level: "valuable", text: "News" });
  agent.now += 12 * HOUR;
  expect(due(agent)).toEqual([]);
  agent.now += 8 * HOUR;
  expect(due(agent)).toHaveLength(1);
});

/** Posts every quarter of an hour for a day, sending whatever is due. */
function dayOfNotices(config, from) {
  const agent = new Agent({ config, now: Date.parse(from) });
  const sent = [];
  for (let step = 0; step < 96; step++, agent.now += 15 * MINUTE) {
    agent.run(postNotice, { level: "valuable", text: `News ${step}.` });
    sent.push(...send(agent).map((notice) => ({ ...notice, sentAt: agent.now })));
  }
  expect(sent.flatMap(({ text }) => text.match(/News \d+/g))).toHaveLength(96);
  return sent.filter(({ level }) => level === "digest");
}

test.each([
  ["Asia/Shanghai", "2026-03-07T12:00+08:00", "2026-03-08T08:00+08:00", 9],
  ["Asia/Shanghai", "2026-10-31T12:00+08:00", "2026-11-01T08:00+08:00", 9],
  ["America/Los_Angeles", "2026-03-07T12:00-08:00", "2026-03-08T08:00-07:00", 8],
  ["America/Los_Angeles", "2026-10-31T12:00-07:00", "2026-11-01T08:00-08:00", 10],
])("in %s from %s there is one digest, at %s, of %i hours", (timeZone, from, morning, hours) => {
  expect(dayOfNotices({ timeZone }, from)).toMatchObject([
    { sentAt: Date.parse(morning), text: expect.stringMatching(`^${hours * 4} notices`) },
  ]);
});

test.each([
  ["01:30", "2026-10-31T12:00-07:00"],
  ["02:30", "2026-03-07T12:00-08:00"],
])(
  "quiet hours that end at %s, which the night of %s repeats or skips, give one digest",
  (end, from) => {
    const config = { timeZone: "America/Los_Angeles", quietHours: { start: "23:00", end } };
    expect(dayOfNotices(config, from)).toHaveLength(1);
  },
);

test("an outbox that nobody reads stays small, keeps major notices and tells what it dropped", () => {
  const agent = new Agent();
  agent.run(postNotice, { level: "major", text: "Keep me" });
  for (let count = 0; count < 200; count++) {
    agent.run(postNotice, { level: "valuable", text: "x".repeat(5000) });
  }
  expect(JSON.stringify(agent.state).length).toBeLessThan(20_000);
  expect(due(agent)[0].text).toBe("Keep me");
  expect(due(agent).length + agent.eventsOf("notice.dropped").length).toBe(201);
});
