import * as ai7 from "ai";
import { MockLanguageModelV4 } from "ai/test";
import * as ai6 from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import { untilDone, withMind } from "conatus/hosts/ai";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { bash, count, eventsOf, INSTRUCTIONS, scenario, stage, type Turn } from "./scenario.js";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const inputSchema = z.object({ command: z.string() });

describe.each([
  ["6", ai6, MockLanguageModelV3, "system"],
  ["7", ai7, MockLanguageModelV4, "instructions"],
])("ai %s", (version, ai, Model, instructionsKey) => {
  function scripted(turns: Turn[]) {
    const calls = [];
    const next = (call) => {
      const turn = turns[calls.push(call) - 1];
      if (typeof turn === "string") {
        return { part: { type: "text", text: turn }, finishReason: { unified: "stop" } };
      }
      const [toolCallId, input] = [`call-${calls.length}`, JSON.stringify(turn.input)];
      const part = { type: "tool-call", toolCallId, toolName: turn.tool, input };
      return { part, finishReason: { unified: turn.finish ?? "tool-calls" } };
    };
    const model = new Model({
      async doGenerate(call) {
        const { part, finishReason } = next(call);
        return { content: [part], finishReason, usage, warnings: [] };
      },
      async doStream(call) {
        const { part, finishReason } = next(call);
        const text = ["start", "delta", "end"].map((type) => ({
          type: `text-${type}`,
          id: "text",
          delta: part.text,
        }));
        const chunks = [...(part.text ? text : [part]), { type: "finish", finishReason, usage }];
        return { stream: ai.simulateReadableStream({ chunks }) };
      },
    });
    return { model, calls, prompts: () => calls.map(({ prompt }) => JSON.stringify(prompt)) };
  }

  function agentOf(mind, settings) {
    const Agent = withMind(mind, ai.ToolLoopAgent);
    return new Agent({ ...settings, instructions: INSTRUCTIONS });
  }
  const calling = (entry) => (mind, settings, messages) =>
    withMind(mind, entry)({ ...settings, messages });
  const asking = (method) => (mind, settings, messages) =>
    agentOf(mind, settings)[method]({ messages });

  describe.each([
    ["generateText", calling(ai.generateText)],
    ["streamText", calling(ai.streamText)],
    ["an agent", asking("generate")],
    ["a streaming agent", asking("stream")],
  ])("%s", (_, round) => {
    async function run(mind, turns, tool, more = {}) {
      const { model, calls, prompts } = scripted(turns);
      const tools = { bash: ai.tool({ inputSchema, ...tool }) };
      const settings = { model, tools, [instructionsKey]: INSTRUCTIONS, ...more };
      const end = await untilDone(mind, "Tidy up.", (messages) => round(mind, settings, messages));
      return { ...end, prompts: prompts(), offered: calls[0].tools.map(({ name }) => name) };
    }

    scenario(async ({ mind, turns, bash }) => {
      const end = await run(mind, turns, { execute: ({ command }) => bash(command) });
      return { ...end, unverified: end.status === "unverified" };
    });

    test("learns from calls that never reach a tool", async () => {
      const { mind } = await stage();
      const unknown = { tool: "browse", input: {} };
      const { prompts } = await run(
        mind,
        [unknown, unknown, unknown, ...Array(4).fill("Done.")],
        {},
      );
      const [lesson] = await mind.lessons.search("");
      expect(lesson.tool).toBe("browse");
      expect(prompts[3]).toContain(`Lesson ${lesson.id}`);
    });

    test("leaves the step limit and the user's callbacks in force", async () => {
      const { mind } = await stage();
      const onStepFinish = vi.fn();
      const { status, prompts, offered } = await run(
        mind,
        [bash("ls"), bash("ls"), bash("ls")],
        { execute: () => "" },
        {
          onStepFinish,
          activeTools: ["bash"],
          stopWhen: ai.stepCountIs(2),
          prepareStep: ({ stepNumber }) => ({ [instructionsKey]: `Step ${stepNumber}.` }),
        },
      );
      expect(status).toBe("unverified");
      expect(prompts).toHaveLength(2);
      expect(prompts[1]).toMatch(/Step 1\..*Write the report/);
      expect(offered).toContain("conatus_complete");
      expect(onStepFinish).toHaveBeenCalledTimes(2);
    });

    test("offers the mind's tools in a step that narrows the others, unless to none", async () => {
      const { mind } = await stage();
      const { model, calls } = scripted([bash("ls"), "Done."]);
      const tools = { bash: ai.tool({ inputSchema, execute: () => "" }) };
      const prepareStep = ({ stepNumber }) => ({ activeTools: stepNumber === 0 ? ["bash"] : [] });
      const messages = [{ role: "user", content: "Go." }];
      await (
        await round(mind, { model, tools, prepareStep }, messages)
      ).steps;
      expect(calls.map((call) => call.tools?.length ?? 0)).toEqual([mind.tools.length + 1, 0]);
    });

    test("pauses for an approval, and counts no stop", async () => {
      const { mind } = await stage();
      const end = await run(mind, [bash("ls")], { needsApproval: true, execute: () => "" });
      expect(end.status).toBe("paused");
      expect(end.messages.map(({ role }) => role)).toEqual(["user", "assistant"]);
      expect(await eventsOf(mind, "stop.refused")).toEqual([]);
    });

    test("guards a call that a person has approved", async () => {
      const { mind, ran, bash: shell } = await stage();
      const { model, prompts } = scripted([bash("rm -rf logs/*"), ...Array(4).fill("Done.")]);
      const execute = ({ command }) => shell(command);
      const tools = { bash: ai.tool({ inputSchema, needsApproval: true, execute }) };
      const go = (prompt) => untilDone(mind, prompt, (all) => round(mind, { model, tools }, all));
      const { messages } = await go("Go.");
      const { approvalId } = messages.at(-1).content.at(-1);
      const content = [{ type: "tool-approval-response", approvalId, approved: true }];
      expect((await go([...messages, { role: "tool", content }])).status).toBe("unverified");
      expect(ran).toEqual([]);
      expect(prompts().at(-1)).toContain("conatus guard:");
    });

    test.each(["length", "interrupted"])("a call cut short by %s is no pause", async (finish) => {
      const { mind } = await stage();
      const turns = [{ ...bash("ls"), finish }];
      const more = { stopWhen: ai.stepCountIs(1) };
      expect((await run(mind, turns, { execute: () => "" }, more)).status).toBe("unverified");
    });

    test.runIf(version === "7")("a call that toolApproval denied is no pause", async () => {
      const { mind } = await stage();
      const more = { toolApproval: { bash: "denied" }, stopWhen: ai.stepCountIs(1) };
      const turns = [{ ...bash("ls"), finish: "stop" }];
      expect((await run(mind, turns, { execute: () => "" }, more)).status).toBe("unverified");
    });
  });

  test.runIf(version === "6")(
    "offers the mind's tools under experimental_activeTools",
    async () => {
      const { mind } = await stage();
      const { model, calls } = scripted(["Done."]);
      const tools = { bash: ai.tool({ inputSchema }), other: ai.tool({ inputSchema }) };
      const settings = { model, tools, prompt: "Go.", experimental_activeTools: ["bash"] };
      await withMind(mind, ai.generateText)(settings);
      expect(calls[0].tools).toHaveLength(mind.tools.length + 1);
    },
  );

  test("a dynamic tool is guarded, and its MCP error is a failure", async () => {
    const { mind } = await stage();
    const { model } = scripted([bash("rm -rf logs/*"), bash("make"), "Done."]);
    const execute = vi.fn(() => ({ isError: true, content: [{ type: "text", text: "no rule" }] }));
    const tools = { bash: ai.dynamicTool({ inputSchema, execute }) };
    await withMind(mind, ai.generateText)({ model, tools, prompt: "Go." });
    expect(execute).toHaveBeenCalledOnce();
    expect(await eventsOf(mind, "tool.failed")).toMatchObject([{ summary: "no rule" }]);
  });

  test.each([
    ["copies a tool", (call) => ({ ...call, tools: { bash: { ...call.tools.bash } } })],
    ["has its own prepareStep", (call) => ({ ...call, prepareStep: () => ({}) })],
    ["passes on only some settings", ({ model, tools, prompt }) => ({ model, tools, prompt })],
  ])("a prepareCall that %s is briefed once and guarded once", async (_, prepareCall) => {
    const { mind, ran, bash: shell } = await stage();
    await mind.declare({ kind: "delete", targets: ["old.log"] });
    const { model, prompts } = scripted([bash("rm -rf logs/*"), bash("rm old.log"), "Done."]);
    const tools = { bash: ai.tool({ inputSchema, execute: ({ command }) => shell(command) }) };
    await agentOf(mind, { model, tools, prepareCall }).generate({ prompt: "Go." });
    expect(ran).toEqual(["rm old.log"]);
    expect(prompts().map((prompt) => count(prompt, "are still open"))).toEqual([1, 1, 1]);
  });

  test("a tool that yields is guarded and observed, and still yields", async () => {
    const { mind, ran, bash: shell } = await stage();
    const failing = bash("cat gone.txt");
    const { model } = scripted([bash("rm -rf logs/*"), failing, failing, "Done."]);
    async function* execute({ command }) {
      yield "starting";
      yield await shell(command);
    }
    const tools = { bash: ai.tool({ inputSchema, execute }) };
    const early = [];
    const { fullStream } = withMind(mind, ai.streamText)({ model, tools, prompt: "Go." });
    for await (const part of fullStream) if (part.preliminary) early.push(part.output);
    expect(ran).toEqual(["cat gone.txt", "cat gone.txt"]);
    expect(early.filter((output) => output === "starting")).toHaveLength(2);
    expect(await mind.lessons.search("")).toHaveLength(1);
  });

  test("tools that an agent is handed for one call are guarded, and the others only once", async () => {
    const { mind, ran, bash: shell } = await stage();
    await mind.declare({ kind: "delete", targets: ["old.log"] });
    const wildcard = { tool: "shell", input: { command: "rm -rf logs/*" } };
    const { model } = scripted([wildcard, bash("rm old.log"), "Done."]);
    const recorder = ai.tool({ inputSchema, execute: ({ command }) => shell(command) });
    const prepareCall = (call) => ({ ...call, tools: { ...call.tools, shell: recorder } });
    const agent = agentOf(mind, { model, tools: { bash: recorder }, prepareCall });
    await agent.generate({ prompt: "Go." });
    expect(ran).toEqual(["rm old.log"]);
  });

  test("an aborted stream is not sent back", async () => {
    const { mind } = await stage();
    const { model, calls } = scripted([bash("ls"), ...Array(4).fill("Done.")]);
    const user = new AbortController();
    const tools = { bash: ai.tool({ inputSchema, execute: () => (user.abort(), "") }) };
    const stream = withMind(mind, ai.streamText);
    const ending = untilDone(mind, "Go.", (messages) =>
      stream({ model, tools, messages, abortSignal: user.signal }),
    );
    await expect(ending).rejects.toMatchObject({ name: "AbortError" });
    expect(calls).toHaveLength(1);
    expect(await eventsOf(mind, "stop.refused")).toEqual([]);
  });
});
