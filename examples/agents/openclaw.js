// The plugin at a heartbeat, with a few lines standing in for OpenClaw. No command here is run.
import { createMind } from "conatus";
import { openclawPlugin } from "conatus/hosts/openclaw";

const mind = createMind();
await mind.goals.add({ id: "rust", title: "Learn Rust" });

const hooks = {};
openclawPlugin({ open: () => mind }).register({
  on: (name, hook) => (hooks[name] = hook),
  registerTool() {},
  registerAgentToolResultMiddleware() {},
});

const run = { sessionKey: "agent:main:main", workspaceDir: "/workspace", trigger: "heartbeat" };
console.log((await hooks.heartbeat_prompt_contribution({}, run)).appendContext);
const call = { toolName: "exec", params: { command: "rm notes/*" } };
console.log((await hooks.before_tool_call(call, run)).blockReason);
console.log((await hooks.before_agent_finalize({}, run)).reason);
