import { describeDuration } from "../core/time.js";
import type { Context, MindEvent, Transition } from "../core/transition.js";
import { isLive, wasNumbered } from "./agents.js";
import { lostAt } from "./cadence.js";
import { dropClaims } from "./claims.js";
import type { SubagentConfig } from "./config.js";
import { type Ending, endSubagent } from "./ending.js";
import type { Subagent, SubagentState } from "./state.js";
import { fingerprint } from "./values.js";

const MAX_ENDED = 32;
const JUST_ENDED = 8;
const MAX_RETIRED = 256;

/**
 * Applies what time has brought: lost children, hard deadlines, lapsed claims and the pruning of
 * ended children. There is no timer, so run it before every other transition and query.
 */
export function superviseSubagents(
  before: SubagentState,
  _input: undefined,
  context: Context<SubagentConfig>,
): Transition<SubagentState> {
  const { now, config } = context;
  let state = before;
  const events: MindEvent[] = [];
  for (;;) {
    const child = state.agents.find((each) => isLive(each) && now >= overdueAt(each, config));
    if (!child) break;
    const ended = endSubagent(state, child, overdueEnding(child, context), now);
    state = ended.state;
    events.push(...ended.events);
  }
  const lapsed = dropClaims(state, "expired", (claim) => claim.expiresAt <= now);
  return {
    state: prune(lapsed.state, context),
    events: [...events, ...lapsed.events],
    result: undefined,
  };
}

function overdueAt(child: Subagent, config: SubagentConfig): number {
  return Math.min(lostAt(child, config), child.deadlineAt);
}

function overdueEnding(child: Subagent, { now, config }: Context<SubagentConfig>): Ending {
  // At the deadline a long operation excuses nothing any more.
  if (lostAt({ ...child, excusedUntil: undefined }, config) <= overdueAt(child, config)) {
    const summary = `Silent for ${describeDuration(now - child.lastSeenAt)}. Its task was: ${child.task}`;
    return { status: "lost", reason: "silent", message: { kind: "lost", summary } };
  }
  const summary = `Stopped at its deadline of ${describeDuration(child.deadlineAt - child.spawnedAt)}. Its task was: ${child.task}`;
  return { status: "aborted", reason: "deadline", message: { kind: "abort", summary } };
}

function prune(state: SubagentState, { now, config }: Context<SubagentConfig>): SubagentState {
  const endedAt = (child: Subagent) => child.endedAt ?? Infinity;
  const ended = state.agents.filter((child) => !isLive(child));
  const recent = ended
    .filter((child) => now < endedAt(child) + config.retentionMs)
    .sort((a, b) => endedAt(a) - endedAt(b));
  // The last to go may still send a late result, or have only just ended and may repeat one.
  const maySend = (child: Subagent) => !child.reported || recent.slice(-JUST_ENDED).includes(child);
  const kept = recent.toSorted((a, b) => Number(maySend(a)) - Number(maySend(b))).slice(-MAX_ENDED);
  if (kept.length === ended.length) return state;

  const gone = ended.filter((child) => !kept.includes(child));
  return {
    ...state,
    agents: state.agents.filter((child) => !gone.includes(child)),
    retired: gone.filter(({ id }) => !wasNumbered(state, id)).reduce(retire, state.retired),
    spawnCounts: state.spawnCounts.filter(({ since }) => now < since + config.spawnWindowMs),
  };
}

function retire(retired: SubagentState["retired"], child: Subagent): SubagentState["retired"] {
  const hash = fingerprint(child.id);
  // A resumed child is already among the completed, and only its last run counts.
  const completed = retired.completed.filter((old) => old !== hash);
  return child.status === "completed"
    ? { ...retired, completed: [...completed, hash].slice(-MAX_RETIRED) }
    : { completed, stopped: [...retired.stopped, hash].slice(-MAX_RETIRED) };
}
