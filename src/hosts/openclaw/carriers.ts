// Tool Search and Code Mode call tools through a tool of their own. Each call in there passes the
// hooks itself, so to judge its carrier too would use up a declaration and count a result twice.
import { isRecord } from "../common/read-output.js";
import { acrossCopies } from "./across-copies.js";
import type { ToolEvent, Where } from "./api.js";

const SEARCH_CARRIERS = ["tool_call", "tool_search_code"];

/** Some providers number their calls afresh in each run. */
export const keyOf = ({ toolCallId }: ToolEvent, { sessionKey, runId }: Where) =>
  toolCallId && [sessionKey, runId, toolCallId].join(" ");

/** Before a call. Code Mode's `exec` has the shell's name, and only this hook is told which it is. */
export function startsCarrier(event: ToolEvent, where: Where): boolean {
  const isCode = event.toolKind === "code_mode_exec";
  acrossCopies<true>("cells").hold(keyOf(event, where), isCode || undefined);
  return isCode || SEARCH_CARRIERS.includes(event.toolName);
}

/** After a call. A cell that takes long gives its result through `wait`. */
export function endsCarrier(event: ToolEvent, where: Where): boolean {
  const { toolName, params } = event;
  if (toolName === "wait") return isRecord(params) && "runId" in params;
  if (toolName === "exec") return acrossCopies<true>("cells").peek(keyOf(event, where)) ?? false;
  return SEARCH_CARRIERS.includes(toolName);
}
