import { counted } from "../core/text.js";
import { describeDuration } from "../core/time.js";
import { localDateTime } from "../core/zone.js";
import { batonOf } from "./batons.js";
import type { BeatWork, VarietyRule } from "./beat.js";
import type { Choice } from "./choose.js";
import { compact } from "./compact.js";
import type { HeartbeatConfig } from "./config.js";
import { line } from "./line.js";
import { OUTPUT_TYPES, type OutputType } from "./output.js";
import type { HeartbeatContext, HeartbeatState } from "./state.js";
import type { HeartbeatTexts } from "./texts.js";
import { repeatedGoal, typeLimits } from "./variety.js";

/** At four bytes each, the whole name stays under the 255 bytes that file systems allow. */
const TOPIC_CHARACTERS = 40;

/** Puts a choice into words, under the anti-repeat rules. */
export function describeWork(
  state: HeartbeatState,
  { id, roll }: { readonly id: string; readonly roll: number },
  choice: Choice,
  { now, config }: HeartbeatContext,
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
  return compact({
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
    bar: mode === "urgent" ? "Deal with it, and show what you did." : barOf(outputTypes, config),
    why: shown ? choice.why : `${choice.why} A baton you leave replaces this one: ${baton}`,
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

function barOf(types: readonly OutputType[], { texts, effort }: HeartbeatConfig): string {
  const sentences = [texts.bar];
  if (effort.minDurationMs > 0) {
    sentences.push(`Give it at least ${describeDuration(effort.minDurationMs)}.`);
  }
  if (types.includes("research") && effort.searches + effort.reads > 0) {
    const searches = counted(effort.searches, "search", "searches");
    const across = effort.languages.length > 0 ? ` across ${effort.languages.join(", ")}` : "";
    sentences.push(
      `Research takes ${searches}${across} and ${counted(effort.reads, "full read")}.`,
    );
  }
  return sentences.join(" ");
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
