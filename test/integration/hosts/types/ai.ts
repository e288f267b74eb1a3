// Compiled, never run: the adapter's types fit those of both major versions.
import * as ai7 from "ai";
import * as ai6 from "ai6";
import type { Mind } from "conatus";
import { untilDone, withMind } from "conatus/hosts/ai";
import { expectTypeOf } from "vitest";
import * as z from "zod";

declare const mind: Mind;
const inputSchema = z.object({ command: z.string() });

export async function version6(model: ai6.LanguageModel, history: ai6.ModelMessage[]) {
  const tools = { bash: ai6.tool({ inputSchema, execute: ({ command }) => command.length }) };
  const generated = await untilDone(mind, "Go.", (messages) =>
    withMind(mind, ai6.generateText)({ model, tools, messages }),
  );
  expectTypeOf(generated.result.staticToolResults[0]!.output).toEqualTypeOf<number>();

  const streamed = await untilDone(mind, history, (messages) =>
    withMind(
      mind,
      ai6.streamText,
    )({
      model,
      tools,
      messages,
      onChunk: ({ chunk }) => void expectTypeOf(chunk.type).toBeString(),
    }),
  );
  history.push(...streamed.messages);

  const Agent = withMind(mind, ai6.ToolLoopAgent);
  const agent = new Agent({
    model,
    tools,
    toolChoice: "auto",
    prepareStep: ({ stepNumber }) => void expectTypeOf(stepNumber).toBeNumber(),
  });
  await untilDone(mind, "Go.", (messages) => agent.generate({ messages }));
  await untilDone(mind, "Go.", (messages) => agent.stream({ messages }));
  // @ts-expect-error The SDK still checks the settings.
  await withMind(mind, ai6.generateText)({ tools, prompt: "Go." });
}

export async function version7(model: ai7.LanguageModel, history: ai7.ModelMessage[]) {
  const tools = { bash: ai7.tool({ inputSchema, execute: ({ command }) => command.length }) };
  const generated = await untilDone(mind, "Go.", (messages) =>
    withMind(mind, ai7.generateText)({ model, tools, messages }),
  );
  expectTypeOf(generated.result.staticToolResults[0]!.output).toEqualTypeOf<number>();

  const streamed = await untilDone(mind, history, (messages) =>
    withMind(
      mind,
      ai7.streamText,
    )({
      model,
      tools,
      messages,
      onChunk: ({ chunk }) => void expectTypeOf(chunk.type).toBeString(),
    }),
  );
  history.push(...streamed.messages);

  const Agent = withMind(mind, ai7.ToolLoopAgent);
  const agent = new Agent({
    model,
    tools,
    toolChoice: "auto",
    prepareStep: ({ stepNumber }) => void expectTypeOf(stepNumber).toBeNumber(),
  });
  await untilDone(mind, "Go.", (messages) => agent.generate({ messages }));
  await untilDone(mind, "Go.", (messages) => agent.stream({ messages }));
  // @ts-expect-error The SDK still checks the settings.
  await withMind(mind, ai7.generateText)({ tools, prompt: "Go." });
}
