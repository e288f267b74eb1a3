import { unchanged, type Context, type Transition } from "../core/transition.js";
import type { ContinuityConfig } from "./config.js";
import { criticalNeeds, keptThreads, readFacts, shortLine } from "./facts.js";
import type { Facts, KnownFacts } from "./facts.js";
import { judgeForecasts } from "./forecasts.js";
import { BOUNDS, type ContinuityState, type NeedReading, type Reality } from "./state.js";
import { temperatureOf } from "./temperature.js";

/** What a refresh found. */
export interface Refresh {
  /** Whether it came too soon, so that `reality` is that of the last one. */
  readonly skipped: boolean;
  /** What is so. */
  readonly reality: Reality;
}

/** Reality that is too young to refresh. One from far in the future came from a wrong clock. */
export function freshReality(
  { reality }: ContinuityState,
  { now, config }: Context<ContinuityConfig>,
): Reality | null {
  return reality && Math.abs(now - reality.at) < config.minRefreshGapMs ? reality : null;
}

function trendOf(satisfaction: number, before = satisfaction): NeedReading["trend"] {
  if (satisfaction === before) return "steady";
  return satisfaction > before ? "rising" : "falling";
}

export function observe(
  state: ContinuityState,
  facts: KnownFacts,
  context: Context<ContinuityConfig>,
): Transition<ContinuityState, Reality> {
  const { diskUsedPercent, hostAlive, files } = facts;
  const before = state.reality;
  const limit = context.config.diskWarningPercent;
  const reality: Reality = {
    at: context.now,
    temperature: temperatureOf(facts.needs, context.now),
    needs: facts.needs.map(({ id, satisfaction }) => ({
      id,
      satisfaction,
      trend: trendOf(satisfaction, before?.needs.find((need) => need.id === id)?.satisfaction),
    })),
    critical: criticalNeeds(facts),
    threads: keptThreads(facts.threads),
    threadCount: facts.threads.length,
    files: {
      paths: files.paths.slice(0, BOUNDS.files).map(shortLine),
      count: files.paths.length,
      truncated: files.truncated,
    },
    diskUsedPercent,
    hostAlive,
    warnings: [
      ...((diskUsedPercent ?? 0) > limit ? [`The disk is over ${limit}% full.`] : []),
      ...(hostAlive === false ? ["The host's process is not running."] : []),
    ],
  };
  const judged = judgeForecasts(state, () => facts, context);
  const { temperature } = reality;
  // Only news enters the ledger, since a daemon refreshes all day.
  const events = [
    ...judged.events,
    ...(temperature === before?.temperature ? [] : [{ type: "temperature.changed", temperature }]),
    ...reality.warnings
      .filter((warning) => !before?.warnings.includes(warning))
      .map((warning) => ({ type: "reality.warned", warning })),
  ];
  return { state: { ...judged.state, reality }, events, result: reality };
}

/** Updates reality, and judges the forecasts that are due. Skips itself soon after the last. */
export function refresh(
  state: ContinuityState,
  facts: Facts,
  context: Context<ContinuityConfig>,
): Transition<ContinuityState, Refresh> {
  const known = readFacts(facts, "refresh");
  const fresh = freshReality(state, context);
  if (fresh) return unchanged(state, { skipped: true, reality: fresh });
  const observed = observe(state, known, context);
  return { ...observed, result: { skipped: false, reality: observed.result } };
}
