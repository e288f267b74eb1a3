// LangChain, with a scripted model in place of yours.
import { fakeModel } from "@langchain/core/testing";
import { mindMiddleware } from "conatus/hosts/langchain";
import { AIMessage, createAgent, tool, ToolMessage } from "langchain";
import * as z from "zod";
import { mind, script, shell } from "./playground.js";

const model = fakeModel();
for (const turn of script) {
  model.respond(new AIMessage(turn.text ?? { content: "", tool_calls: [turn] }));
}
const bash = tool(shell, { name: "bash", schema: z.object({ command: z.string() }) });

const middleware = [mindMiddleware(mind, { tool, ToolMessage })];
const agent = createAgent({ model, tools: [bash], middleware });
const { messages, unverified } = await agent.invoke({ messages: "Tidy up and report." });
console.log(`${unverified ? "unverified" : "done"}: ${messages.at(-1).text}`);
