import { RecentCalls } from "../common/recent-calls.js";

/**
 * A memory for the whole process. OpenClaw loads a copy of a plugin's code for its hooks and another
 * for its tools and middleware, so a module's variables would not do.
 */
export function acrossCopies<Value>(name: string): RecentCalls<Value> {
  const holder = globalThis as Record<symbol, RecentCalls<Value> | undefined>;
  return (holder[Symbol.for(`conatus.openclaw.${name}`)] ??= new RecentCalls<Value>());
}
