import { Context } from "@deepseek-ai/cordis";
import Agents from "@deepseek-ai/dsh-agent";
import AgentLoop from "@deepseek-ai/dsh-agent-loop";
import Llm, { createUserMessage, LlmAdapter } from "@deepseek-ai/dsh-llm";
import Sessions from "@deepseek-ai/dsh-session";
import SystemPrompt from "@deepseek-ai/dsh-system-prompt";
import Tools, { defineTool } from "@deepseek-ai/dsh-tools";
import { mindPlugin } from "conatus/hosts/deepseek";
import { createTestMind } from "conatus/testing";
import { expect, test } from "vitest";
import { INSTRUCTIONS, scenario, SESSION, stage, type Turn } from "./scenario.js";

class ScriptedModel extends LlmAdapter {
  requests = [];
  constructor(private turns: Turn[]) {
    super();
  }
  async *stream(request) {
    const turn = this.turns[this.requests.push(request) - 1];
    const id = `call-${this.requests.length}`;
    const block =
      typeof turn === "string"
        ? { type: "text", text: turn }
        : { type: "tool-call", id, name: turn.tool, arguments: JSON.stringify(turn.input) };
    yield { type: "block-start", index: 0, blockType: block.type };
    yield { type: "block-end", index: 0, block };
    yield { type: "finish", reason: { kind: block.text ? "stop" : "tool-calls" } };
  }
}

async function harness({ mind, bash }) {
  const ctx = new Context();
  await ctx.plugin(SystemPrompt, { persona: INSTRUCTIONS });
  for (const service of [Llm, Sessions, Agents, Tools]) await ctx.plugin(service);
  await ctx.plugin(AgentLoop, { agents: [] });
  ctx.tools.register(
    defineTool({
      name: "bash",
      description: "Runs a command.",
      parameters: { command: { type: "string", required: true } },
      output: {
        schema: { type: "json" },
        render: (_, value) => [{ type: "text", text: JSON.stringify(value) }],
      },
      execute: ({ command }) => bash(command),
    }),
  );
  const plugin = await ctx.plugin(mindPlugin(mind));
  let calls = 0;
  const execute = (command, agent) =>
    ctx.tools.execute({
      callId: `call-${++calls}`,
      name: "bash",
      arguments: { command },
      agent,
      signal: new AbortController().signal,
    });
  return { ctx, plugin, execute };
}

scenario(async (play) => {
  const { ctx } = await harness(play);
  const model = new ScriptedModel(play.turns);
  ctx.llm.registerAdapter(["scripted"], model);
  let unverified = false;
  play.mind.on("stop.unverified", () => void (unverified = true));
  const agent = ctx.agentLoop.create(SESSION, { provider: "scripted", model: "scripted" });
  const content = [{ type: "text", text: "Tidy up." }];
  agent.followup(createUserMessage({ content, source: { kind: "user" } }));
  await agent.whenIdle();
  return {
    prompts: model.requests.map(({ system, messages }) => JSON.stringify([system, messages])),
    offered: model.requests[0].tools.map(({ name }) => name),
    unverified,
  };
});

test("each agent has its own declarations and its own folder", async () => {
  const { ran, bash } = await stage();
  const { mind } = createTestMind();
  const { ctx, execute } = await harness({ mind, bash });
  const [one, other] = ["one", "other"].map((id) =>
    ctx.agentLoop.create(id, {}, { cwd: "/workspace/logs" }),
  );
  await mind.as({ session: "one" }).declare({ kind: "delete", targets: ["logs/old.log"] });
  await execute("rm old.log", other);
  expect(ran).toEqual([]);
  await execute("rm old.log", one);
  expect(ran).toEqual(["rm old.log"]);
});

test.each([false, true])(
  "another plugin cannot allow a denied call (prepend: %s)",
  async (prepend) => {
    const set = await stage();
    const { ctx, execute } = await harness(set);
    ctx.on("tools/pre-execute", async () => ({ kind: "allow" }), { prepend });
    expect((await execute("rm -rf logs/*")).error.message).toContain("conatus guard:");
    expect(set.ran).toEqual([]);
  },
);

test("another plugin's denial is no failure of the tool", async () => {
  const set = await stage();
  const { ctx, execute } = await harness(set);
  ctx.on("tools/pre-execute", async () => ({ kind: "deny", reason: "Permission denied" }));
  for (let call = 0; call < 3; call++) expect((await execute("ls")).isError).toBe(true);
  expect(await set.mind.lessons.search("")).toEqual([]);
});

test("unloading the plugin takes its tools and its guard away", async () => {
  const set = await stage();
  const { ctx, plugin, execute } = await harness(set);
  await plugin.dispose();
  await execute("rm old.log");
  expect(set.ran).toEqual(["rm old.log"]);
  expect(ctx.tools.schemas().map(({ name }) => name)).toEqual(["bash"]);
});
