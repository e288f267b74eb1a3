import { defined } from "../core/defined.js";
import type { Context } from "../core/transition.js";
import { localDateTime } from "../core/zone.js";
import { batonOf } from "./batons.js";
import type { BeatWork, VarietyRule } from "./beat.js";
import type { Choice } from "./choose.js";
import type { HeartbeatConfig } from "./config.js";
import { describeEffort } from "./effort.js";
import { line } from "./line.js";
import { OUTPUT_TYPES, type OutputType } from "./output.js";
import type { HeartbeatState } from "./state.js";
import type { HeartbeatTexts } from "./texts.js";
import { repeatedGoal, typeLimits } from "./variety.js";

/** At four bytes each, the whole name stays under the 255 bytes that file systems allow. */
const TOPIC_CHARACTERS = 40;

/** Puts a choice into words, under the anti-repeat rules. */
export function describeWork(
  state: HeartbeatState,
  { id, roll }: { readonly id: string; readonly roll: number },
  choice: Choice,
  { now, config }: Context<HeartbeatConfig>,
): BeatWork {
  const { rule, mode, goal, subject, subtask } = choice;
  const limits = typeLimits(state);
  const given = mode === "relay" || subtask !== undefined;
  const outputTypes = given || mode === "urgent" ? [...OUTPUT_TYPES] : limits.types;
  const waived: VarietyRule[] = given ? limits.rules : [];
  if (goal && goal.id === repeatedGoal(state)) waived.unshift("same-goal");

  const title = line(titleOf(choice, config.texts));
  const baton = batonOf(state, goal?.id)?.text;
  const shown = baton === undefined || (mode === "relay" && title.includes(baton));
  return defined({
    id,
    title,
    goal: goal?.id,
    mode,
    outputTypes,
    subtask,
    baton,
    startedAt: now,
    searches: 0,
    reads: 0,
    rule,
    roll,
    waived,
    fileName: fileNameOf(subject ?? goal?.title ?? mode, now, config.timeZone),
    bar:
      mode === "urgent"
        ? "Deal with it, and show what you did."
        : barOf(outputTypes, subtask !== undefined, config),
    why: shown
      ? choice.why
      : `${choice.why} An earlier beat left this baton, which yours would replace: ${baton}`,
  });
}

function titleOf({ mode, goal, subject }: Choice, texts: HeartbeatTexts): string {
  if (mode === "urgent" || mode === "fallback") return subject ?? mode;
  const catchUp = subject === undefined ? texts.nextStep : texts.catchUp;
  const template = mode === "catch-up" ? catchUp : texts[mode];
  return template.replace(
    /\{(goal|subject)\}/g,
    (_, name) => (name === "goal" ? goal?.title : subject) ?? "",
  );
}

function barOf(
  types: readonly OutputType[],
  hasSubtask: boolean,
  { texts, effort }: HeartbeatConfig,
): string {
  const expected = describeEffort(effort, types.includes("research"));
  return [texts.bar, ...expected, ...(hasSubtask ? [texts.subtask] : []), texts.baton].join(" ");
}

function fileNameOf(topic: string, at: number, timeZone: string): string {
  const words = topic
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const slug = Array.from(words?.join("-") ?? "beat")
    .slice(0, TOPIC_CHARACTERS)
    .join("");
  const time = localDateTime(at, timeZone).replace(" ", "-").replace(":", "");
  return `${slug.replace(/-$/, "")}-${time}.md`;
}
