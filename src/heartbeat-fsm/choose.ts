import type { Random } from "../core/random.js";
import { counted } from "../core/text.js";
import { DAY_MS, describeDuration } from "../core/time.js";
import type { Context } from "../core/transition.js";
import { currentBaton } from "./batons.js";
import type { BeatMode, DecidingRule, UrgentWork } from "./beat.js";
import type { HeartbeatConfig } from "./config.js";
import { type Goal, isActive, type Subtask } from "./goal.js";
import { byHunger, healthOf, lastServedAt, servedThisWeek } from "./health.js";
import type { HeartbeatState } from "./state.js";
import { repeatedGoal } from "./variety.js";

export interface Choice {
  readonly rule: DecidingRule;
  readonly mode: BeatMode;
  readonly goal?: Goal;
  /** The keyword, baton, subtask, fallback task or urgent item that the work is about. */
  readonly subject?: string;
  readonly subtask?: Subtask;
  readonly why: string;
}

export const ROLL_SIDES = 100;
const MODES = ["bold", "explore", "relay", "catch-up", "surprise"] as const;
const BATON_PATIENCE_BEATS = 3;
const NEGLECT_MS = DAY_MS;

const URGENT_REASONS = {
  message: "The owner is waiting for an answer.",
  "failed-task": "A task has failed.",
};

function modeOfRoll(roll: number): BeatMode {
  return MODES[Math.floor((roll * MODES.length) / ROLL_SIDES)] ?? "catch-up";
}

/** The overrides in order, then the roll. */
export function choose(
  state: HeartbeatState,
  { roll, urgent }: { readonly roll: number; readonly urgent?: UrgentWork },
  random: Random,
  { now, config }: Context<HeartbeatConfig>,
): Choice {
  if (urgent) {
    const why = URGENT_REASONS[urgent.kind ?? "message"];
    return { rule: "urgent", mode: "urgent", subject: urgent.title, why };
  }

  const active = state.goals.filter((goal) => isActive(goal, now));
  const barred = active.length > 1 ? repeatedGoal(state) : undefined;
  const candidates = byHunger(active, now).filter(({ id }) => id !== barred);
  const [hungriest] = candidates;
  if (!hungriest) {
    const subject = random.pick(config.fallbackTasks);
    return { rule: "fallback", mode: "fallback", subject, why: "No goal is active." };
  }

  const baton = currentBaton(state, now);
  const holder = candidates.find(({ id }) => id === baton?.goal);
  const relay = baton && holder && ({ mode: "relay", goal: holder, subject: baton.text } as const);
  if (relay && baton.waitedBeats > BATON_PATIENCE_BEATS) {
    const why = `This baton has waited ${counted(baton.waitedBeats, "beat")}.`;
    return { ...relay, rule: "overdue-baton", why };
  }

  const mode = modeOfRoll(roll);
  const unservedMs = (goal: Goal) => now - (lastServedAt(goal) ?? goal.addedAt);
  const [neglected] = candidates
    .filter((goal) => unservedMs(goal) >= NEGLECT_MS)
    .sort((a, b) => unservedMs(b) - unservedMs(a));
  if (neglected) {
    const why = `This goal has not been served for ${describeDuration(unservedMs(neglected))}.`;
    return { ...serve(neglected, mode, config.keywords, random), rule: "neglected-goal", why };
  }

  if (relay && mode === "relay") {
    return { ...relay, rule: "roll", why: "An earlier beat left this baton." };
  }
  const served = counted(servedThisWeek(hungriest, now), "proved beat");
  const why = `It is this goal's turn: ${served} in 7 days (${healthOf(hungriest, now)}).`;
  return { ...serve(hungriest, mode, config.keywords, random), rule: "roll", why };
}

/** Work on a goal in the rolled mode, or `catch-up` if that mode has no material. */
function serve(
  goal: Goal,
  mode: BeatMode,
  keywords: readonly string[],
  random: Random,
): Omit<Choice, "rule" | "why"> {
  if (mode === "bold" || mode === "surprise") return { mode, goal };
  if (mode === "explore" && keywords.length > 0) {
    return { mode, goal, subject: random.pick(keywords) };
  }
  const subtask = goal.subtasks.find(({ done }) => !done);
  return { mode: "catch-up", goal, subject: subtask?.text, subtask };
}
