import type { Context } from "../core/transition.js";
import type { NeedsConfig } from "./config.js";
import { isAnswered, type ScanFinding } from "./findings.js";
import { plainText, reports } from "./keywords.js";
import type { NeedsState } from "./state.js";

/** One of the agent's daily notes. */
export interface Note {
  /** Its path in the workspace. */
  readonly path: string;
  /** Its Markdown. */
  readonly text: string;
}

/** The score by the number of lines that report trouble. */
const scoreFor = (lines: number) => Math.max(0, 2 - lines / 2);
/** Only a need's latest lines are evidence: by then its score can fall no further. */
const MAX_LINES = 8;

const HEADING = /^ {0,3}#{1,6}(?:\s|$|\p{Script=Han})/u;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})\s*$/;
const LIST_ITEM = /^\s*(?:[-*+>]|\d+[.)])\s/;
const TICKED = /^\s*[-*+] \[x\]/i;

function linesOf({ path, text }: Note): { plain: string; evidence: string }[] {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const repeats = new Map<string, number>();
  return lines.flatMap((line, index) => {
    const isUnderlined = UNDERLINE.test(lines[index + 1] ?? "") && !LIST_ITEM.test(line);
    if (isUnderlined || HEADING.test(line) || TICKED.test(line)) return [];
    // Not by line number, which an edit above would change. The same words again are a new report.
    const words = line.trim();
    const count = (repeats.get(words) ?? 0) + 1;
    repeats.set(words, count);
    return {
      plain: plainText(words),
      evidence: `${path}: ${words}${count > 1 ? ` (${count})` : ""}`,
    };
  });
}

/**
 * The default scanner: a finding for each line of `notes`, oldest note first, in which one of a need's
 * keywords is reported. One line that the need was not yet served for scores 1.5, each more 0.5 less.
 */
export function scanNotes(
  state: NeedsState,
  notes: readonly Note[],
  { config: { catalog } }: Context<NeedsConfig>,
): ScanFinding[] {
  if (notes.length === 0) return [];
  const lines = notes.flatMap(linesOf);
  const whole = lines.map(({ plain }) => plain).join("\n");
  return catalog.flatMap(({ id, keywords }) => {
    const present = keywords.map(plainText).filter((keyword) => whole.includes(keyword));
    const hits = lines
      .filter(({ plain }) => present.some((keyword) => reports(plain, keyword)))
      .slice(-MAX_LINES);
    const stored = state.needs.find((need) => need.id === id);
    const score = scoreFor(hits.filter(({ evidence }) => !isAnswered(stored, evidence)).length);
    return hits.map(({ evidence }) => ({ need: id, score, evidence }));
  });
}
