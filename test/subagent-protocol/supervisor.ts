import * as protocol from "conatus/subagent-protocol";
import { expect } from "vitest";
import { deepFreeze } from "../support/freeze.js";

export const SECOND = 1000;
export const MINUTE = 60_000;
export const HOUR = 3_600_000;

/** A small host: it supervises before each step and keeps the state as frozen JSON, as a store would. */
export class Supervisor {
  state = deepFreeze(protocol.createSubagentState());
  now = Date.UTC(2026, 6, 5, 10);
  events = [];
  commits = 0;
  config;

  constructor(options = {}) {
    this.config = deepFreeze(protocol.createSubagentConfig(options));
  }

  get context() {
    return { now: this.now, config: this.config };
  }

  #keep({ state, events, result }) {
    if (state === this.state) {
      if (events.length > 0) throw new Error("events came with no change to commit them with");
      return result;
    }
    this.commits++;
    this.state = deepFreeze(JSON.parse(JSON.stringify(state, noUndefined)));
    this.events.push(...events);
    return result;
  }

  advance(ms) {
    this.now += ms;
    this.#keep(protocol.superviseSubagents(this.state, undefined, this.context));
  }

  run(transition, input) {
    this.advance(0);
    return this.#keep(transition(this.state, input, this.context));
  }

  trySpawn(input = {}) {
    return this.run(protocol.spawnSubagent, { task: "Audit the logs", ...input });
  }

  spawn(input = {}) {
    const spawned = this.trySpawn(input);
    expect(spawned).toMatchObject({ ok: true });
    return spawned.id;
  }

  wrap(agent, event, payload = {}) {
    return protocol.addressReport(this.state, { agent, event, payload }, this.context);
  }

  receive(report, extra = {}) {
    return this.run(protocol.receiveReport, { report, ...extra });
  }

  send(agent, event, payload = {}, extra = {}) {
    return this.receive(this.wrap(agent, event, payload), extra);
  }

  complete(agent, summary = "Done") {
    return this.send(agent, "complete", { summary });
  }

  cancel(agent, extra = {}) {
    return this.run(protocol.cancelSubagent, { agent, ...extra });
  }

  claim(owner, paths, extra = {}) {
    return this.run(protocol.claimPaths, { owner, paths, ...extra });
  }

  check(agent, call = {}) {
    return protocol.checkSubagentCall(this.state, { agent, tool: "bash", ...call }, this.context);
  }

  called(agent, ok, extra = {}) {
    return this.run(protocol.recordSubagentCall, { agent, tool: "bash", ok, ...extra });
  }

  child(id) {
    return protocol.findSubagent(this.state, id);
  }

  inbox(reader = {}) {
    return protocol.readInbox(this.state, reader);
  }

  /** Reads and acknowledges a whole inbox. */
  drain(by = {}) {
    const items = this.inbox(by);
    this.run(protocol.acknowledgeReports, { ids: items.map(({ id }) => id), by });
    return items;
  }

  eventsOf(type) {
    return this.events.filter((event) => event.type === type);
  }
}

function noUndefined(field, value) {
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) {
    throw new Error(`${field} would not survive JSON`);
  }
  return value;
}

/** Matches a refusal with this code whose reason holds this text. */
export const refusal = (code, text = "") => ({
  ok: false,
  code,
  reason: expect.stringContaining(text),
});
