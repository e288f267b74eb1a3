import type { Outcome } from "../core/outcome.js";
import { MAIN_AGENT } from "../core/scope.js";
import { unchanged, type Context, type MindEvent, type Transition } from "../core/transition.js";
import { identify, toAction, type Action, type ActionRecord, type Trust } from "./action.js";
import type { GateConfig } from "./config.js";
import type { Evidence, Observation } from "./evidence.js";
import { shortHash } from "./judge-file.js";
import { judge } from "./judge.js";
import { findAction, isOwed, refuseClosed, refuseUnknown } from "./lookup.js";
import { BOUNDS, withAction, type GateState } from "./state.js";

/** An attempt to complete an action. */
export interface Completion {
  /** The action's id. */
  readonly id: string;
  /** What the agent points to. */
  readonly evidence?: Evidence;
  /** What the caller saw of it. */
  readonly observed?: Observation;
  /** Who claims it. Default the main agent. */
  readonly scope?: string;
}

/** What a proof earned. */
export interface Credit {
  /** The action, now completed. */
  readonly action: Action;
  /** How far the proof can be trusted. */
  readonly trust: Trust;
  /** The action's impact, cut for low trust. */
  readonly impact: number;
  /** For a file: stands for its content. */
  readonly contentHash?: string;
}

/** Pending and deferred actions take proof at any time, and expired ones for a while. */
export function takesProof(action: ActionRecord, { now, config }: Context<GateConfig>): boolean {
  if (action.status === "expired") return now - (action.closedAt ?? now) <= config.keepClosedMs;
  return action.status === "pending" || action.status === "deferred";
}

/**
 * Completes an action if what was observed proves it; otherwise it stays as it was, and the refusal
 * says what is missing. A second completion succeeds with no `credit`.
 */
export function completeAction(
  state: GateState,
  input: Completion,
  context: Context<GateConfig>,
): Transition<GateState, Outcome<{ credit?: Credit }>> {
  const { id, evidence, observed = {}, scope = MAIN_AGENT } = input;
  const action = findAction(state, id, scope);
  if (!action) return unchanged(state, refuseUnknown(state, id, scope));
  if (action.status === "completed") return unchanged(state, { ok: true });
  if (!takesProof(action, context)) return unchanged(state, refuseClosed(action));

  const proof = judge(action, evidence, observed, state.spentHashes);
  if (!proof.ok) {
    return { state, events: [refusalEvent(action, proof.code, evidence)], result: proof };
  }

  const { trust, contentHash } = proof;
  const {
    why,
    baselines,
    toolsSeen,
    blocked,
    deferredBecause,
    outputTypes,
    fileName,
    bar,
    ...kept
  } = action;
  const completed: ActionRecord = {
    ...kept,
    accepts: [],
    status: "completed",
    closedAt: context.now,
  };
  const impact = (action.impact ?? 0) * (trust === "low" ? context.config.lowTrustShare : 1);
  const next = withAction(state, completed, trust);
  return {
    state: contentHash ? withSpent(next, contentHash) : next,
    events: [
      { type: "action.completed", ...identify(action), trust, evidence, was: action.status },
    ],
    result: { ok: true, credit: { action: toAction(completed), trust, impact, contentHash } },
  };
}

export function refusalEvent(
  action: ActionRecord,
  code: string,
  evidence: Evidence | undefined,
): MindEvent {
  return { type: "proof.refused", ...identify(action), code, evidence };
}

function withSpent(state: GateState, hash: string): GateState {
  if (state.spentHashes.includes(hash)) return state;
  return { ...state, spentHashes: [...state.spentHashes, hash].slice(-BOUNDS.hashes) };
}

/** Rules out content that the library itself has just put in a file of the user's. */
export function spendContent(state: GateState, { hash }: { hash: string }): Transition<GateState> {
  return unchanged(withSpent(state, shortHash(hash)), undefined);
}

/** Notes that a tool succeeded, for the open actions of that scope which name it. */
export function recordToolSuccess(
  state: GateState,
  { tool, scope = MAIN_AGENT }: { readonly tool: string; readonly scope?: string },
  context: Context<GateConfig>,
): Transition<GateState> {
  const awaits = (action: ActionRecord) =>
    action.accepts.some(
      (criterion) => criterion.kind === "tool_succeeded" && criterion.tool === tool,
    ) &&
    !action.toolsSeen?.includes(tool) &&
    isOwed(action, scope) &&
    takesProof(action, context);
  if (!state.actions.some(awaits)) return unchanged(state, undefined);
  const actions = state.actions.map((action) =>
    awaits(action) ? { ...action, toolsSeen: [...(action.toolsSeen ?? []), tool] } : action,
  );
  return {
    state: { ...state, actions },
    events: [{ type: "tool.succeeded", tool, scope }],
    result: undefined,
  };
}
