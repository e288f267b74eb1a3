// The DeepSeek harness, with a scripted model in place of yours. Its agent loop needs Node 22.
import { Context } from "@deepseek-ai/cordis";
import Agents from "@deepseek-ai/dsh-agent";
import AgentLoop from "@deepseek-ai/dsh-agent-loop";
import Llm, { createUserMessage, LlmAdapter } from "@deepseek-ai/dsh-llm";
import Sessions from "@deepseek-ai/dsh-session";
import SystemPrompt from "@deepseek-ai/dsh-system-prompt";
import Tools, { defineTool } from "@deepseek-ai/dsh-tools";
import { mindPlugin } from "conatus/hosts/deepseek";
import { mind, script, shell } from "./playground.js";

let said;
class ScriptedModel extends LlmAdapter {
  async *stream() {
    const { text, id, name, args } = script.shift();
    const block = text
      ? { type: "text", text }
      : { type: "tool-call", id, name, arguments: JSON.stringify(args) };
    said = text;
    yield { type: "block-start", index: 0, blockType: block.type };
    yield { type: "block-end", index: 0, block };
    yield { type: "finish", reason: { kind: text ? "stop" : "tool-calls" } };
  }
}

const ctx = new Context();
for (const service of [SystemPrompt, Llm, Sessions, Agents, Tools, AgentLoop]) {
  await ctx.plugin(service);
}
ctx.llm.registerAdapter(["scripted"], new ScriptedModel());
ctx.tools.register(
  defineTool({
    name: "bash",
    description: "Runs a command.",
    parameters: { command: { type: "string", required: true } },
    output: { schema: { type: "json" }, render: () => [{ type: "text", text: "ok" }] },
    execute: shell,
  }),
);

await ctx.plugin(mindPlugin(mind));

const agent = ctx.agentLoop.create("chat", { provider: "scripted", model: "scripted" });
const content = [{ type: "text", text: "Tidy up and report." }];
agent.followup(createUserMessage({ content, source: { kind: "user" } }));
await agent.whenIdle();
const { pending } = await mind.status();
console.log(`${pending.length > 0 ? "unverified" : "done"}: ${said}`);
