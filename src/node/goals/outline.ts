import { stripVTControlCharacters } from "node:util";
import type { Code } from "mdast";
import { oneLine } from "../../core/text.js";
import {
  type Block,
  type Line,
  lineOf,
  linesOf,
  parseBlocks,
  plain,
  splitGoalId,
  textOf,
} from "./parse-markdown.js";

export interface Task {
  readonly text: string;
  readonly done: boolean;
  readonly line: number;
  /** Where, in the source, the inside of its box starts. */
  readonly boxOffset: number;
  /** `[]` has no blank to replace. */
  readonly boxIsEmpty: boolean;
}

export interface Section {
  readonly id?: string;
  readonly title: string;
  readonly depth: number;
  readonly line: number;
  readonly parent?: Section;
  readonly tasks: Task[];
}

export interface Outline {
  readonly sections: Section[];
  /** Tasks above the first heading. */
  readonly strays: Task[];
  readonly problems: { readonly line: number; readonly message: string }[];
}

/** Looser than Markdown, for `-[ ] task`, `• [ ] task` and a box with no bullet. Not `[x](link)`. */
const TASK =
  /^([\s>]*(?:(?:[-*+•–－]|\d{1,9}[.)、])\s*)?[[［【])(\s{0,3}(?:([^\s\]］】])\ufe0f?\s{0,3})?)[\]］】](?![(:])(.*)$/u;
const TICKS = "xXｘＸ×✓✔√✅☑";
const UNCLEAR_MARKS = "-~/?>!*.o";
const UNSPACED_HEADING = /^(#{1,6})(?!#)\s*(.+)$/;

/** A file's headings, each with the tasks directly under it. Code fences and comments are skipped. */
export function readOutline(source: string, path: string): Outline {
  const outline: Outline = { sections: [], strays: [], problems: [] };
  const blocks = parseBlocks(source, path);
  blocks.forEach((block, index) => {
    if (block.type === "heading") {
      openSection(outline, textOf(block), block.depth, lineOf(block));
      return;
    }
    const lines = linesOf(block, source);
    const underHeading = blocks[index - 1]?.type === "heading";
    if (block.type === "code" && !holdsTasks(block, lines, underHeading, outline)) return;
    for (const line of lines) readLine(outline, line);
  });
  outline.problems.push(...unmarkedGoals(blocks, source, outline.sections));
  return outline;
}

/** A goal typed without its `#`, whose tasks would pass for those of the goal before it. */
function unmarkedGoals(
  blocks: readonly Block[],
  source: string,
  sections: readonly Section[],
): Outline["problems"] {
  const lines = blocks.flatMap((block) =>
    block.type === "paragraph" ? linesOf(block, source) : [],
  );
  return lines.flatMap(({ text, number }, index) => {
    const { id } = splitGoalId(plain(text));
    const leadsTasks = !TASK.test(text) && TASK.test(lines[index + 1]?.text ?? "");
    if (!id || !leadsTasks || sections.some((section) => section.id === id)) return [];
    return [
      {
        line: number,
        message: `${id} is not a heading, so it is no goal. Start the line with "## ".`,
      },
    ];
  });
}

/** Markdown takes an indented list for code. Right under a heading, its writer surely did not. */
function holdsTasks(
  code: Code,
  lines: Line[],
  underHeading: boolean,
  { problems }: Outline,
): boolean {
  const fence = /^(?:```|~~~)/.exec(lines[0]?.text ?? "")?.[0];
  const task = lines.find(({ text }) => TASK.test(text));
  if (!task) return false;
  if (fence) {
    const closed = lines
      .findLast(({ text }) => text.trim() !== "")
      ?.text.trim()
      .endsWith(fence);
    const message = "this code fence is never closed, so the tasks after it are ignored. Close it.";
    if (!closed) problems.push({ line: lineOf(code), message });
    return false;
  }
  const message = "this task is indented like code, so it is ignored. Unindent it, or fence it.";
  if (!underHeading) problems.push({ line: task.number, message });
  return underHeading;
}

function openSection({ sections }: Outline, heading: string, depth: number, line: number): void {
  const { id, rest } = splitGoalId(plain(oneLine(stripVTControlCharacters(heading))));
  const parent = sections.findLast((section) => section.depth < depth);
  sections.push({ id, title: plain(rest), depth, line, parent, tasks: [] });
}

function readLine(outline: Outline, { text, number: line, offset }: Line): void {
  const [, hashes, heading] = UNSPACED_HEADING.exec(stripVTControlCharacters(text)) ?? [];
  if (hashes && heading && (hashes.length > 1 || splitGoalId(heading).id)) {
    openSection(outline, heading, hashes.length, line);
    return;
  }
  const [, lead, inside, mark, rest = ""] = TASK.exec(text) ?? [];
  if (lead === undefined || oneLine(rest) === "") return;
  if (mark && !TICKS.includes(mark)) {
    const message = `[${mark}] is neither open nor done, so the task is ignored. Write [ ] or [x].`;
    if (UNCLEAR_MARKS.includes(mark)) outline.problems.push({ line, message });
    return;
  }
  (outline.sections.at(-1)?.tasks ?? outline.strays).push({
    text: oneLine(rest),
    done: mark !== undefined,
    line,
    boxOffset: offset + lead.length,
    boxIsEmpty: inside === "",
  });
}
