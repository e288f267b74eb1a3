import { OK, refuse, type Outcome } from "../core/outcome.js";
import { MAIN_AGENT, scopeKey, type Scope } from "../core/scope.js";
import { admitCall, recordRefusal, wasRefused, type AdmitInput } from "../guard/calls/admit.js";
import { isAbsolute } from "../guard/calls/place.js";
import { anchorDeclarations } from "../guard/declarations/anchor.js";
import type { CallInspection } from "../guard/calls/inspect-call.js";
import type { Admission } from "../guard/calls/refusals.js";
import { checkSubagentCall } from "../subagent-protocol/tool-calls.js";
import type { Settings } from "./config.js";
import type { Step } from "./step.js";
import { boardPaths } from "./subagents.js";

export interface InspectedCall extends Omit<AdmitInput, "scope"> {
  readonly scope: Scope;
  /** The workspace, or `""` if there is none. */
  readonly root: string;
}

/** A sub-agent's every call is held to its role. The main agent's file tools are held to others' claims. */
export function hasRole({ scope, inspection }: InspectedCall, { modules }: Settings): boolean {
  const isChild = (scope.agent ?? MAIN_AGENT) !== MAIN_AGENT;
  return (
    modules.includes("subagent-protocol") &&
    (isChild || (inspection.isContentTool && inspection.effects.length > 0))
  );
}

function writesOf({ effects, call }: CallInspection, root: string): string[] {
  const paths = effects.flatMap(({ path, from }) => (from === undefined ? path : [path, from]));
  return paths.flatMap((path) => boardPaths(path, root, call.cwd));
}

export function checkRole(step: Step, inspected: InspectedCall): Outcome {
  if (!hasRole(inspected, step.settings)) return OK;
  const { scope, inspection, root } = inspected;
  const call = {
    ...scope,
    tool: inspection.call.tool,
    outward: inspection.isOutward,
    writes: writesOf(inspection, root),
  };
  const role = checkSubagentCall(step.state.subagents, call, step.context("subagents"));
  return role.ok ? role : refuse(role.code, `conatus guard: ${role.reason}`);
}

/** Whether a call that the guard has nothing against can run with no change to the state. */
export function passesUnrecorded(step: Step, inspected: InspectedCall): boolean {
  const made = { call: inspected.inspection.call, scope: scopeKey(inspected.scope) };
  return checkRole(step, inspected).ok && !wasRefused(step.state.guard, made);
}

/** The role comes first, so that no declaration is used up by, or can admit, a call outside it. */
export function beforeTool(step: Step, inspected: InspectedCall): Admission {
  const { inspection, root } = inspected;
  const scope = scopeKey(inspected.scope);
  const role = checkRole(step, inspected);
  if (!role.ok) {
    step.run("guard", recordRefusal, { inspection, scope, code: role.code });
    return { ...role, findings: [], declarations: [] };
  }
  const { cwd } = inspection.call;
  if (root === "" && cwd && isAbsolute(cwd) && inspection.verdict === "declare")
    step.run("guard", anchorDeclarations, { scope, cwd });
  return step.run("guard", admitCall, { ...inspected, scope });
}
