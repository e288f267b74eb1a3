import { ConatusError } from "../core/error.js";
import { OK } from "../core/outcome.js";
import { scopeKey, type Scope } from "../core/scope.js";
import { needsState } from "../guard/calls/admit.js";
import type { ToolCall } from "../guard/calls/input.js";
import { inspectCall, type CallInspection } from "../guard/calls/inspect-call.js";
import { pathsToProbe } from "../guard/calls/own-files.js";
import { admitWithoutState, type Admission, type CommandLine } from "../guard/calls/refusals.js";
import { afterTool } from "../mind/after-tool.js";
import {
  beforeTool,
  checkRole,
  hasRole,
  passesUnrecorded,
  type InspectedCall,
} from "../mind/before-tool.js";
import type { ToolResult } from "../reflector/read-failure.js";
import { reflectOn, refreshLessons } from "./lessons.js";
import type { Runtime } from "./runtime.js";
import { locate } from "./terrain.js";

export type { ToolCall };

/** Options of `mind.beforeTool`. */
export interface BeforeToolOptions {
  /** For a host that gives the model no declare tool: refusals offer a `conatus declare` command. */
  readonly commandLine?: CommandLine;
}

/** Options of `mind.afterTool`. */
export interface AfterToolOptions {
  /** The host's own identity for a failure, in place of its fingerprint. */
  readonly signature?: string;
}

/** The mind's own tools, also under an MCP prefix. A child that is stopped must still be able to report. */
const OWN_TOOL = /(?:^|__)conatus_[a-z_]+$/;

/** An ordinary call must not wait for a store that is down. */
const ONE_TRY = { retryForMs: 0 };

// By hand, since this runs for every call and zod would double its cost.
function checkShape(call: Partial<ToolCall> | undefined, method: string): void {
  if (typeof call?.tool === "string" && typeof (call.cwd ?? "") === "string") return;
  throw new ConatusError(
    "invalid_input",
    `${method} got no tool name, or a cwd that is not text.`,
    "Pass { id, tool, input, cwd }.",
  );
}

export function inspect(
  runtime: Runtime,
  call: ToolCall,
  rules = runtime.options.rules,
): CallInspection {
  const { surroundings, start } = locate(runtime, call.cwd);
  const located = call.cwd ? { ...call, cwd: start } : call;
  return inspectCall(located, { ...surroundings, config: runtime.settings.guard, rules });
}

async function missingAmong({ terrain }: Runtime, paths: readonly string[]): Promise<string[]> {
  const exists = await Promise.all(paths.map((path) => terrain.exists(path).catch(() => true)));
  return paths.filter((_, index) => !exists[index]);
}

export async function checkCall(
  runtime: Runtime,
  scope: Scope,
  call: ToolCall,
  options: BeforeToolOptions = {},
): Promise<Admission> {
  checkShape(call, "beforeTool");
  const { store, settings, root } = runtime;
  const inspection = inspect(runtime, call);
  if (inspection.verdict === "allow" && OWN_TOOL.test(call.tool)) return OK;

  const probes = pathsToProbe(inspection, settings.guard);
  const missing = probes.length > 0 ? await missingAmong(runtime, probes) : [];
  const inspected: InspectedCall = {
    inspection,
    scope,
    root,
    missing,
    commandLine: options.commandLine,
  };
  const isOrdinary = !needsState({ ...inspected, scope: scopeKey(scope) }, settings.guard);
  if (isOrdinary && !hasRole(inspected, settings)) return OK;
  try {
    // A plain read does not queue behind this process's writes.
    if (isOrdinary && passesUnrecorded(await store.read(ONE_TRY), inspected)) return OK;
    return await store.update(
      (step) => beforeTool(step, inspected),
      inspection.verdict === "declare" ? {} : ONE_TRY,
    );
  } catch (fault) {
    runtime.listeners.reportFault("the guard's storage", fault);
    const role = checkRole(store.lastKnown(), inspected);
    return role.ok
      ? admitWithoutState(inspection, settings.guard)
      : { ...role, findings: [], declarations: [] };
  }
}

export async function observeCall(
  runtime: Runtime,
  scope: Scope,
  call: ToolCall,
  result: ToolResult,
  options: AfterToolOptions = {},
): Promise<{ advice?: string }> {
  checkShape(call, "afterTool");
  if (typeof (result as Partial<ToolResult> | undefined)?.ok !== "boolean") {
    throw new ConatusError(
      "invalid_input",
      "afterTool got no result.",
      "Pass { ok: true } or { ok: false, error }.",
    );
  }
  if (OWN_TOOL.test(call.tool)) return {};
  const ended = {
    scope,
    inspection: inspect(runtime, call, []),
    result,
    signature: options.signature,
  };
  if (!result.ok) await refreshLessons(runtime);
  try {
    const { reflection, ...advice } = await runtime.store.update(
      (step) => afterTool(step, ended),
      ONE_TRY,
    );
    if (reflection) await reflectOn(runtime, reflection);
    return advice;
  } catch (fault) {
    if (fault instanceof ConatusError && fault.code === "invalid_input") throw fault;
    // The tool has run, and its result must reach the model whatever became of our notes on it.
    runtime.listeners.reportFault("the record of a tool call", fault);
    return {};
  }
}
