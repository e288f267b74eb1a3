import { type Refusal, refuse } from "../core/outcome.js";
import { describeDuration } from "../core/time.js";
import { type Transition, unchanged } from "../core/transition.js";
import type { Assignment } from "./beat.js";
import type { BeatOutput } from "./output.js";
import type { HeartbeatContext, HeartbeatState } from "./state.js";

const COUNTS = [
  { count: "searches", tools: "searchTools", noun: "searches" },
  { count: "reads", tools: "readTools", noun: "full reads" },
] as const;

/**
 * Counts a tool that succeeded towards every beat that can still be delivered. The state is the same
 * object unless the config names the tool and a beat still needs it.
 */
export function countToolUse(
  state: HeartbeatState,
  { tool }: { readonly tool: string },
  { config: { effort } }: HeartbeatContext,
): Transition<HeartbeatState> {
  const counts = COUNTS.filter(({ tools }) => effort[tools].includes(tool));
  if (counts.length === 0) return unchanged(state, undefined);
  const raised = <Work extends Assignment>(work: Work): Work =>
    counts.reduce(
      (next, { count }) =>
        next[count] < effort[count] ? { ...next, [count]: next[count] + 1 } : next,
      work,
    );

  let { beat } = state;
  if ("work" in beat) {
    const work = raised(beat.work);
    if (work !== beat.work) beat = { ...beat, work };
  }
  const unproved = state.unproved.map(raised);
  const same = beat === state.beat && unproved.every((work, at) => work === state.unproved[at]);
  return { state: same ? state : { ...state, beat, unproved }, events: [], result: undefined };
}

/** Counts known to fall short are faults. Unknown counts and a short time only raise doubt. */
export function judgeEffort(
  work: Assignment,
  output: BeatOutput,
  { now, config: { effort } }: HeartbeatContext,
): { faults: Refusal[]; shallow: boolean } {
  if (work.mode === "urgent") return { faults: [], shallow: false };
  const faults: Refusal[] = [];
  const doubts: string[] = [];
  for (const { count, tools, noun } of output.type === "research" ? COUNTS : []) {
    const observed = effort[tools].length > 0;
    const made = observed ? work[count] : output.effort?.[count];
    if ((made ?? 0) >= effort[count]) continue;
    if (typeof made === "number") {
      const how = observed ? ` with ${effort[tools].join(" or ")}` : "";
      const reason = `Research needs more ${noun}: ${made} of ${effort[count]} so far. Do the rest${how}.`;
      faults.push(refuse("insufficient_effort", reason));
    } else {
      doubts.push(`Report your ${noun} in output.effort.${count}.`);
    }
  }
  const leftMs = effort.minDurationMs - Math.max(0, now - work.startedAt);
  if (leftMs > 0) doubts.push(`Work on it for another ${describeDuration(leftMs)}.`);
  if (effort.strict) faults.push(...doubts.map((doubt) => refuse("shallow_work", doubt)));
  return { faults, shallow: doubts.length > 0 };
}
