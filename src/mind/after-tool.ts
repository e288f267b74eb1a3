import { MAIN_AGENT, scopeKey, type Scope } from "../core/scope.js";
import type { SimpleCommand } from "../core/simple-command.js";
import { recordToolSuccess } from "../execution-gate/complete.js";
import { recordCall, wasRefused } from "../guard/calls/admit.js";
import type { CallInspection } from "../guard/calls/inspect-call.js";
import { recordEffort } from "../heartbeat-fsm/effort.js";
import { fingerprint } from "../reflector/fingerprint.js";
import { recordToolResult, type ToolFeedback } from "../reflector/observe.js";
import { isAnswer, isSilent, readFailure, type ToolResult } from "../reflector/read-failure.js";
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
export function afterTool(step: Step, call: EndedCall): ToolFeedback {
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
  step.run("guard", recordCall, { ...made, ok: result.ok });

  const failure = readFailure(result);
  if (!result.ok && !failure) return {};
  const { summary, errorClass } = failure ? fingerprint({ tool, ...failure }) : {};
  const program = mainProgram(programs, summary);
  if (failure) {
    // With no output to go by, any program may be the one whose exit code merely said "no".
    const suspects = isSilent(failure) ? programs : [program, programs.at(-1)];
    if (suspects.some((suspect) => suspect && isAnswer(failure, suspect))) return {};
  }

  if (result.ok) {
    step.run("gate", recordToolSuccess, { tool, scope });
    step.run("goals", recordEffort, { tool });
  }
  let observed: ToolFeedback = {};
  if (step.uses("reflector")) {
    const others = result.ok ? failingAmong(step, programs).filter((it) => it !== program) : [];
    for (const each of [...others, program]) {
      const observation = { scope, tool, input, result, signature, program: each };
      observed = step.run("lessons", recordToolResult, observation);
    }
  }
  if (agent === MAIN_AGENT || !step.uses("subagent-protocol")) return observed;

  const counted = step.run("subagents", recordSubagentCall, {
    agent,
    tool,
    ok: result.ok,
    summary,
    errorClass,
    program: program?.name,
  });
  if (counted.ok) return observed;
  return { ...observed, advice: [observed.advice, counted.reason].filter(Boolean).join("\n\n") };
}

/** The programs that have failures on record. When `make && ./app` works, make has worked too. */
function failingAmong(step: Step, programs: readonly SimpleCommand[]): SimpleCommand[] {
  return step.state.lessons.streaks.flatMap(
    ({ program }) => programs.findLast(({ name }) => name === program) ?? [],
  );
}
