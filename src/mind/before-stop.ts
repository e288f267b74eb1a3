import { OK } from "../core/outcome.js";
import { requestStop, type StopOutcome } from "../execution-gate/stop.js";
import type { Step } from "./step.js";

export function beforeStop(
  step: Step,
  input: { scope: string; interrupted: boolean },
): StopOutcome {
  return step.uses("execution-gate") ? step.run("gate", requestStop, input) : OK;
}
