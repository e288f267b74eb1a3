import { scopeKey, type Scope } from "../core/scope.js";
import { requestStop, type StopOutcome } from "../execution-gate/stop.js";
import type { Step } from "./step.js";
import { subagentLooseEnds } from "./subagents.js";

export function beforeStop(step: Step, scope: Scope, interrupted: boolean): StopOutcome {
  const looseEnds = subagentLooseEnds(step, scope);
  return step.run("gate", requestStop, { scope: scopeKey(scope), interrupted, looseEnds });
}
