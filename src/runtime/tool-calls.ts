import { OK, refuse, type Outcome } from "../core/outcome.js";
import { resolvePath } from "../core/path.js";
import type { Scope } from "../core/scope.js";
import { analyseCommand } from "../guard/analyse.js";
import { afterTool } from "../mind/after-tool.js";
import type { ToolResult } from "../reflector/read-failure.js";
import { checkSubagentCall } from "../subagent-protocol/tool-calls.js";
import { reflectOn } from "./lessons.js";
import type { Runtime } from "./runtime.js";

export interface ToolCall {
  readonly id?: string;
  readonly tool: string;
  readonly input?: unknown;
  readonly cwd?: string;
}

function analyse(runtime: Runtime, call: ToolCall) {
  const { command, path } = (call.input ?? {}) as { command?: string; path?: string };
  const cwd = call.cwd ?? runtime.root;
  if (typeof command === "string") return analyseCommand(command, { cwd });
  return {
    findings: [],
    programs: [],
    effects: path && /write|edit/i.test(call.tool) ? [{ path: resolvePath(cwd, path) }] : [],
  };
}

export async function checkCall(runtime: Runtime, scope: Scope, call: ToolCall): Promise<Outcome> {
  const { findings, effects } = analyse(runtime, call);
  const step = await runtime.store.read();
  const writes = effects.map(({ path }) => path);
  const outward = findings.some(({ rule }) => rule === "outward");
  const role = checkSubagentCall(
    step.state.subagents,
    { ...scope, tool: call.tool, outward, writes },
    step.context("subagents"),
  );
  if (!role.ok) return refuse(role.code, `conatus guard: ${role.reason}`);
  return findings[0] ? refuse(findings[0].rule, `conatus guard: ${findings[0].reason}`) : OK;
}

export async function observeCall(
  runtime: Runtime,
  scope: Scope,
  call: ToolCall,
  result: ToolResult,
): Promise<{ advice?: string }> {
  const { programs } = analyse(runtime, call);
  const { reflection, ...advice } = await runtime.store.update((step) =>
    afterTool(step, { scope, tool: call.tool, input: call.input, programs, result }),
  );
  if (reflection) await reflectOn(runtime, reflection);
  return advice;
}
