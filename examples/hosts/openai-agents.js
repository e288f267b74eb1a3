// The OpenAI Agents SDK, with a scripted model in place of yours.
import { Agent, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { observed, untilDone, withMind } from "conatus/hosts/openai-agents";
import * as z from "zod";
import { mind, script, shell } from "./playground.js";

setTracingDisabled(true);
const model = new ScriptedModel(
  script.map(({ text, id, name, args }) => [
    text ? assistantMessage(text) : functionCall(name, args, { callId: id }),
  ]),
);
const bash = observed(tool)({
  name: "bash",
  description: "Runs a command.",
  parameters: z.object({ command: z.string() }),
  execute: shell,
});

const agent = withMind(mind, new Agent({ name: "keeper", model, tools: [bash] }));
const { status, result } = await untilDone(mind, "Tidy up and report.", (input) =>
  run(agent, input),
);
console.log(`${status}: ${result.finalOutput}`);
