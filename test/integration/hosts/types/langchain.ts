// Compiled, never run.
import type { Mind } from "conatus";
import { mindMiddleware } from "conatus/hosts/langchain";
import { createAgent, todoListMiddleware, tool, ToolMessage } from "langchain";
import { expectTypeOf } from "vitest";

declare const mind: Mind;

const agent = createAgent({
  model: "provider:model",
  middleware: [mindMiddleware(mind, { tool, ToolMessage }), todoListMiddleware()],
});
const { unverified, todos } = await agent.invoke({ messages: "Go." });
expectTypeOf(unverified).toBeBoolean();
expectTypeOf(todos).toBeArray();
