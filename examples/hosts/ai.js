// The Vercel AI SDK, with a scripted model in place of yours.
import { generateText, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { untilDone, withMind } from "conatus/hosts/ai";
import * as z from "zod";
import { mind, script, shell } from "./playground.js";

const model = new MockLanguageModelV4({
  doGenerate: script.map(({ text, id, name, args }) => ({
    content: text
      ? [{ type: "text", text }]
      : [{ type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(args) }],
    finishReason: { unified: text ? "stop" : "tool-calls" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  })),
});
const bash = tool({ inputSchema: z.object({ command: z.string() }), execute: shell });

const generate = withMind(mind, generateText);
const { status, result } = await untilDone(mind, "Tidy up and report.", (messages) =>
  generate({ model, tools: { bash }, messages }),
);
console.log(`${status}: ${result.text}`);
