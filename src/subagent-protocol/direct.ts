// What a parent can do to a child while it runs.
import * as z from "zod";
import { OK, type Outcome } from "../core/outcome.js";
import { idSchema } from "../core/schemas.js";
import { MAIN_AGENT, type Scope } from "../core/scope.js";
import { type Context, type Transition, unchanged } from "../core/transition.js";
import { parseInput } from "../core/validate.js";
import { findOverseen, isLive, refuseEnded, scopeSchema, withAgent } from "./agents.js";
import { durationSchema, type SubagentConfig } from "./config.js";
import { endSubagent, eventAbout } from "./ending.js";
import type { SubagentState, SubagentStatus } from "./state.js";

const directionSchema = z.strictObject({ agent: idSchema, by: scopeSchema.optional() });
const cancelSchema = directionSchema.extend({ reason: z.string().max(4096).optional() });

/** Stops a child and all its descendants. A child that has already ended stays as it is. */
export function cancelSubagent(
  state: SubagentState,
  input: {
    /** The child's id. */
    readonly agent: string;
    /** Why, for the ledger. */
    readonly reason?: string;
    /** Who asks, which must be an agent above the child. Default: the main agent. */
    readonly by?: Scope;
  },
  { now }: Context<SubagentConfig>,
): Transition<
  SubagentState,
  Outcome<{
    /** The child's final status. */
    readonly status: SubagentStatus;
  }>
> {
  const { agent, by, reason } = parseInput(cancelSchema, input, "cancel");
  const found = findOverseen(state, agent, by);
  if (!found.ok) return unchanged(state, found);
  const { child } = found;
  if (!isLive(child)) return unchanged(state, { ok: true, status: child.status });

  const canceller = by?.agent ?? MAIN_AGENT;
  const parentKnows =
    canceller === child.parent && (canceller !== MAIN_AGENT || by?.session === child.session);
  const summary = `Cancelled by ${canceller}${reason ? `: ${reason}` : "."}`;
  const ending = {
    status: "cancelled",
    reason: "cancelled",
    message: parentKnows ? undefined : ({ kind: "cancelled", summary } as const),
    details: { summary },
  } as const;
  const { state: next, events } = endSubagent(state, child, ending, now);
  return { state: next, events, result: { ok: true, status: "cancelled" } };
}

const intervalSchema = directionSchema.extend({ pingIntervalMs: durationSchema });

/** Changes how often a live child pings. */
export function setPingInterval(
  state: SubagentState,
  input: {
    /** The child's id. */
    readonly agent: string;
    /** The time between its pings. */
    readonly pingIntervalMs: number;
    /** Who asks, which must be an agent above the child. Default: the main agent. */
    readonly by?: Scope;
  },
  { now }: Context<SubagentConfig>,
): Transition<SubagentState, Outcome> {
  const { agent, by, pingIntervalMs } = parseInput(intervalSchema, input, "setPingInterval");
  const found = findOverseen(state, agent, by);
  if (!found.ok) return unchanged(state, found);
  const { child } = found;
  if (!isLive(child)) return unchanged(state, refuseEnded(agent, child));
  if (pingIntervalMs === child.pingIntervalMs) return unchanged(state, OK);

  // A child in another process learns of a faster pace only at its next ping, at the old one.
  const learnsAt = Math.max(now, child.lastSeenAt + child.pingIntervalMs, child.excusedUntil ?? 0);
  const grace = pingIntervalMs < child.pingIntervalMs ? { excusedUntil: learnsAt } : {};
  return {
    state: withAgent(state, { ...child, pingIntervalMs, ...grace }),
    events: [{ ...eventAbout(child, "subagent.interval_changed"), pingIntervalMs }],
    result: OK,
  };
}
