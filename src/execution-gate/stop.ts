import { OK, refuse, type Outcome } from "../core/outcome.js";
import { MAIN_AGENT } from "../core/scope.js";
import { oneLine } from "../core/text.js";
import { type Context, type Transition, unchanged } from "../core/transition.js";
import type { GateConfig } from "./config.js";
import { describeProof } from "./evidence.js";
import { isOwed } from "./lookup.js";
import { BOUNDS, type GateState } from "./state.js";

/** Whether an agent may stop. `unverified` means that it may, though its work is not proved. */
export type StopOutcome = Outcome<{ readonly unverified?: true }>;

/** Something besides an action that is left undone, such as a live sub-agent. */
export interface LooseEnd {
  /** The same for as long as it stays loose. */
  readonly id: string;
  /** One line that says what it is and what to do about it. */
  readonly text: string;
}

const MAX_LISTED = 12;

/** Starts a scope's count of refused stops afresh, as a new message from a person does. */
export function resetStops(
  state: GateState,
  { scope = MAIN_AGENT }: { readonly scope?: string },
  _context: Context<GateConfig>,
): Transition<GateState> {
  const stops = state.stops.filter((entry) => entry.scope !== scope);
  return unchanged(stops.length === state.stops.length ? state : { ...state, stops }, undefined);
}

function pendingEnds(state: GateState, scope: string): LooseEnd[] {
  // An action that takes no evidence is the host's to close, so holding the agent would not help.
  return state.actions
    .filter(
      (action) => action.status === "pending" && action.accepts.length > 0 && isOwed(action, scope),
    )
    .map(({ id, title, accepts, forced }) => ({
      id,
      text: `[${id}] ${oneLine(title).replace(/(?<![.!?…])$/, ".")} Complete it with ${describeProof(accepts)}${forced ? "" : "; or defer it with a reason"}.`,
    }));
}

/**
 * Refuses a stop while actions are pending, but only so many times in a row: a stop hook must
 * neither loop for ever nor report false success. A person's interrupt is never refused.
 */
export function requestStop(
  state: GateState,
  input: {
    readonly scope?: string;
    readonly interrupted?: boolean;
    readonly looseEnds?: readonly LooseEnd[];
  },
  context: Context<GateConfig>,
): Transition<GateState, StopOutcome> {
  const { scope = MAIN_AGENT, interrupted = false, looseEnds = [] } = input;
  const ends = [...pendingEnds(state, scope), ...looseEnds];
  const cleared = resetStops(state, { scope }, context).state;
  if (ends.length === 0) return unchanged(cleared, OK);

  const pending = ends.map(({ id }) => id);
  // Once everything that began the row is settled, what is left is new work with its own count.
  const row = state.stops.find(
    (entry) => entry.scope === scope && entry.over.some((id) => pending.includes(id)),
  );
  const refusals = row?.refusals ?? 0;
  if (interrupted || refusals >= context.config.maxStopRefusals) {
    const events = [{ type: "stop.unverified", scope, pending, interrupted }];
    return { state, events, result: { ok: true, unverified: true } };
  }

  const entry = { scope, refusals: refusals + 1, over: row?.over ?? pending.slice(0, MAX_LISTED) };
  const lines = ends.slice(0, MAX_LISTED).map(({ text }) => `- ${text}`);
  if (ends.length > MAX_LISTED) lines.push(`- and ${ends.length - MAX_LISTED} more`);
  return {
    state: { ...state, stops: [...cleared.stops, entry].slice(-BOUNDS.stops) },
    events: [{ type: "stop.refused", scope, pending, refusals: entry.refusals }],
    result: refuse("work_pending", ["You are not done yet:", ...lines].join("\n")),
  };
}
