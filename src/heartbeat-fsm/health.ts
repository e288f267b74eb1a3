import { DAY_MS, HOUR_MS } from "../core/time.js";
import type { Goal } from "./goal.js";
import { LIMITS } from "./limits.js";

/** By proved beats in the last 7 days: `starved` under 2, `cold` to 3, `ok` to 7, then `hot`. */
export type GoalHealth = "starved" | "cold" | "ok" | "hot";

const WINDOW_MS = 7 * DAY_MS;
const NEARLY_A_DAY_MS = 18 * HOUR_MS;
const HOT_FROM = 8;
const BANDS = [
  { health: "hot", from: HOT_FROM },
  { health: "ok", from: 4 },
  { health: "cold", from: 2 },
] as const;

export function servedThisWeek(goal: Goal, now: number): number {
  return goal.servings.reduce((sum, [at, count]) => sum + (now - at < WINDOW_MS ? count : 0), 0);
}

export function lastServedAt(goal: Goal): number | undefined {
  return goal.servings.at(-1)?.[0];
}

export function healthOf(goal: Goal, now: number): GoalHealth {
  const served = servedThisWeek(goal, now);
  return BANDS.find(({ from }) => served >= from)?.health ?? "starved";
}

/**
 * Least served first, which also orders the bands. Equals take turns, proved or not. A hot goal that
 * has nearly gone a day unserved leads the hot ones: left to the override, it could wait longer.
 */
export function byHunger(goals: readonly Goal[], now: number): Goal[] {
  const rank = (goal: Goal) => {
    const served = servedThisWeek(goal, now);
    const nearlyNeglected = now - (lastServedAt(goal) ?? now) >= NEARLY_A_DAY_MS;
    return nearlyNeglected ? Math.min(served, HOT_FROM - 0.5) : served;
  };
  return goals.toSorted(
    (a, b) => rank(a) - rank(b) || (a.lastChosenAt ?? 0) - (b.lastChosenAt ?? 0),
  );
}

/**
 * Credits proved beats. To stay bounded at any rate of beats, the two closest of the older entries
 * merge. The newest eight never do, so the band is always exact.
 */
export function withServing(goal: Goal, at: number, count = 1): Goal {
  const servings = [
    ...goal.servings.filter(([time]) => at - time < WINDOW_MS),
    [at, count] as const,
  ];
  servings.sort(([a], [b]) => a - b);
  if (servings.length <= LIMITS.servings) return { ...goal, servings };

  const older = servings.slice(0, -HOT_FROM);
  const spans = older.slice(1).map(([time], index) => time - (older[index]?.[0] ?? time));
  const closest = spans.indexOf(Math.min(...spans));
  const pair = servings.slice(closest, closest + 2);
  const total = pair.reduce((sum, [, beats]) => sum + beats, 0);
  const meanTime = pair.reduce((sum, [time, beats]) => sum + (time * beats) / total, 0);
  return { ...goal, servings: servings.toSpliced(closest, 2, [Math.round(meanTime), total]) };
}
