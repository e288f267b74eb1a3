import { unchanged, type Transition } from "../core/transition.js";
import { localDate } from "../core/zone.js";
import { wakesOn, type LimitsContext, type LimitsState } from "./limits.js";

type Pacing = Transition<LimitsState>;

export function setPaused(state: LimitsState, paused: boolean): Pacing {
  if (state.paused === paused) return unchanged(state, undefined);
  return {
    state: { ...state, paused },
    events: [{ type: paused ? "mind.paused" : "mind.resumed" }],
    result: undefined,
  };
}

/** Notes a beat that got past the limits, whether it woke the agent, and what it proposed. */
export function recordBeat(
  state: LimitsState,
  { woke, proposed = [] }: { woke: boolean; proposed?: readonly string[] },
  { now, config }: LimitsContext,
): Pacing {
  const day = localDate(now, config.timeZone);
  const wakes = woke ? { day, count: wakesOn(state, day) + 1 } : state.wakes;
  const unproved = proposed.length > 0 ? proposed : state.unproved;
  return unchanged({ ...state, lastBeatAt: now, wakes, unproved }, undefined);
}

export const isBackingOff = (state: LimitsState, { backoff }: LimitsContext["config"]) =>
  backoff.maxMs > 0 && state.expiredBeats >= backoff.afterBeats;

/** Counts expired actions against the beat that proposed them. Says whether back-off began. */
export function recordExpiries(
  state: LimitsState,
  expired: readonly string[],
  { now, config }: LimitsContext,
): Transition<LimitsState, boolean> {
  const unproved = state.unproved.filter((id) => !expired.includes(id));
  if (unproved.length === state.unproved.length) return unchanged(state, false);
  if (unproved.length > 0) return unchanged({ ...state, unproved }, false);

  const next = { ...state, unproved, expiredBeats: state.expiredBeats + 1 };
  if (!isBackingOff(next, config)) return unchanged(next, false);
  const { afterBeats, firstMs, maxMs } = config.backoff;
  const doublings = next.expiredBeats - afterBeats;
  const until = now + Math.min(maxMs, firstMs * 2 ** Math.min(doublings, 40));
  const began = doublings === 0;
  return {
    state: { ...next, backoffUntil: until },
    events: [{ type: began ? "backoff.started" : "backoff.extended", until }],
    result: began,
  };
}

/** Proof of anything ends back-off. */
export function recordProof(
  state: LimitsState,
  _input: unknown,
  { config }: LimitsContext,
): Pacing {
  if (state.expiredBeats === 0 && state.unproved.length === 0) return unchanged(state, undefined);
  return {
    state: { ...state, unproved: [], expiredBeats: 0, backoffUntil: null },
    events: isBackingOff(state, config) ? [{ type: "backoff.ended" }] : [],
    result: undefined,
  };
}

/** A beat with a deferred or cancelled action was not ignored, so it breaks the row. */
export function recordWithdrawal(state: LimitsState, id: string, context: LimitsContext): Pacing {
  return state.unproved.includes(id)
    ? recordProof(state, undefined, context)
    : unchanged(state, undefined);
}
