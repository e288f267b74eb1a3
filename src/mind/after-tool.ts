import { MAIN_AGENT, scopeKey, type Scope } from "../core/scope.js";
import { recordToolSuccess } from "../execution-gate/complete.js";
import { settleCall, wasRefused } from "../guard/calls/admit.js";
import type { CallInspection } from "../guard/calls/inspect-call.js";
import { countToolUse } from "../heartbeat-fsm/effort.js";
import { fingerprint } from "../reflector/fingerprint.js";
import { observeTool, type ObservationResult } from "../reflector/observe.js";
import { readFailure, type ToolResult } from "../reflector/read-failure.js";
import { recordSubagentCall } from "../subagent-protocol/tool-calls.js";
import { mainProgram } from "./main-program.js";
import type { Step } from "./step.js";

export interface EndedCall {
  readonly scope: Scope;
  readonly inspection: CallInspection;
  readonly result: ToolResult;
  readonly signature?: string;
}

/** Tells each module how a call ended, and gathers what they have to say to the model. */
export function afterTool(step: Step, call: EndedCall): ObservationResult {
  const { inspection, result, signature } = call;
  const {
    programs,
    call: { tool, input },
  } = inspection;
  const { agent = MAIN_AGENT } = call.scope;
  const scope = scopeKey(call.scope);
  const made = { call: inspection.call, scope };
  // Hosts reuse ids, so a refusal of the past says nothing of a call that could not have been refused.
  const isRefusable =
    inspection.verdict !== "allow" || inspection.isContentTool || agent !== MAIN_AGENT;
  if (isRefusable && wasRefused(step.state.guard, made)) return {};
  step.run("guard", settleCall, { ...made, ok: result.ok });

  const program = mainProgram(programs);
  // The exit code is the last program's, so it is that one which may merely have answered "no".
  const failure = readFailure(result, programs.at(-1)) && readFailure(result, program);
  if (!result.ok && !failure) return {};

  if (result.ok) {
    step.run("gate", recordToolSuccess, { tool, scope });
    step.run("goals", countToolUse, { tool });
  }
  const observed = step.uses("reflector")
    ? step.run("lessons", observeTool, { scope, tool, input, result, program, signature })
    : {};
  if (agent === MAIN_AGENT || !step.uses("subagent-protocol")) return observed;

  const { summary, errorClass } = failure ? fingerprint({ tool, ...failure }) : {};
  const counted = step.run("subagents", recordSubagentCall, {
    agent,
    tool,
    ok: result.ok,
    summary,
    errorClass,
    program: program?.name,
  });
  return counted.ok ? observed : { ...observed, advice: counted.reason };
}
