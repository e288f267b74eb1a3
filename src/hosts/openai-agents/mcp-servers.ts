// The SDK hands on the content of an MCP tool's result and drops its `isError`.
import { isRecord } from "../common/read-output.js";

const CALLS: readonly PropertyKey[] = ["callTool", "callToolResult"];

const failures = new WeakSet<object>();
const watchers = new WeakSet<object>();

/** Whether a tool's output is the content of a result that a watched server called an error. */
export const isMcpFailure = (output: unknown) => failures.has(output as object);

/** `callTool` gives the content with the mark on it, and `callToolResult` the whole result. */
function noteFailure(result: unknown): unknown {
  if ((result as { isError?: unknown } | undefined)?.isError !== true) return result;
  const content = isRecord(result) ? result.content : result;
  // Content of one part reaches the guardrails as that part.
  if (Array.isArray(content))
    for (const output of [content, ...content.filter(isRecord)]) failures.add(output);
  return result;
}

/** The same server, with its failed results noted. */
export function watchServer(server: object): object {
  if (watchers.has(server)) return server;
  const watcher = new Proxy(server, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== "function") return member;
      const call = (...args: unknown[]): unknown => Reflect.apply(member, target, args);
      return CALLS.includes(name)
        ? async (...args: unknown[]) => noteFailure(await call(...args))
        : call;
    },
  });
  watchers.add(watcher);
  return watcher;
}
