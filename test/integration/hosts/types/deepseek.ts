// Compiled, never run.
import type { Context } from "@deepseek-ai/cordis";
import type { Agent } from "@deepseek-ai/dsh-agent";
import type { ToolExecution } from "@deepseek-ai/dsh-tools";
import type { Mind } from "conatus";
import { mindPlugin } from "conatus/hosts/deepseek";
import { expectTypeOf } from "vitest";
import type * as ours from "../../../../src/hosts/deepseek/harness.js";

declare const mind: Mind;
declare const ctx: Context;

await ctx.plugin(mindPlugin(mind));
expectTypeOf<Agent>().toExtend<ours.Agent>();
expectTypeOf<ToolExecution>().toExtend<ours.Execution>();
