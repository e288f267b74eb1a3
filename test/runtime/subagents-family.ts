import { createMind, memoryStorage } from "conatus";
import { fakeClock, memoryWorkspace } from "conatus/testing";
import { expect } from "vitest";

export { HOUR, MINUTE, refusal, SECOND } from "../subagent-protocol/supervisor.js";

/** A parent, and a way to open its mind afresh, as another process would. */
export function family(subagents = {}, clock = fakeClock()) {
  const [storage, workspace] = [memoryStorage(), memoryWorkspace()];
  const restart = () => createMind({ storage, workspace, clock, config: { subagents } });
  const mind = restart();
  return {
    mind,
    restart,
    clock,
    storage,
    workspace,
    version: async () => (await storage.load("default"))?.version ?? 0,
    async spawn(request = {}) {
      const spawned = await mind.subagents.spawn({ task: "Audit the logs", ...request });
      expect(spawned).toMatchObject({ ok: true });
      return spawned;
    },
    wire: (sub_agent_id, event, payload) => ({
      event,
      sub_agent_id,
      parent_session: "main",
      payload,
      timestamp: new Date(clock()).toISOString(),
    }),
    async eventsOf(type) {
      const entries = [];
      for await (const entry of mind.ledger()) if (entry.type === type) entries.push(entry);
      return entries;
    },
  };
}
