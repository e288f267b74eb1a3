// Compiled, never run.
import { Agent, run, tool, type AgentInputItem, type Session } from "@openai/agents";
import type { Mind } from "conatus";
import { observed, untilDone, withMind } from "conatus/hosts/openai-agents";
import { expectTypeOf } from "vitest";
import * as z from "zod";

declare const mind: Mind;
declare const history: AgentInputItem[];
declare const session: Session;

const bash = observed(tool)({
  name: "bash",
  description: "Runs a command.",
  parameters: z.object({ command: z.string() }),
  execute: ({ command }) => void expectTypeOf(command).toBeString(),
});
const outputType = z.object({ count: z.number() });
const agent = withMind(mind, new Agent({ name: "keeper", tools: [bash], outputType }));

const { result } = await untilDone(mind, "Go.", (input) => run(agent, input));
expectTypeOf(result.finalOutput).toEqualTypeOf<{ count: number } | undefined>();
await untilDone(mind, result.state, (input) => run(agent, input));
await untilDone(mind, history, (_, latest) => run(agent, latest, { stream: true, session }));
