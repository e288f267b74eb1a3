import type { Heading, Nodes, Paragraph, Code, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { checkLimits } from "./markdown-limits.js";

/** Only the blocks matter, and matching inline markup is quadratic on a line full of it. */
const INLINE = [
  "attention",
  "autolink",
  "codeText",
  "htmlText",
  "labelStartImage",
  "labelStartLink",
  "labelEnd",
  "definition",
];
const FRONT_MATTER = /^\uFEFF+|^---[ \t]*(?:\r\n?|\n)[\w-]+:[^]*?[\r\n]---[ \t]*(?=[\r\n]|$)/;

export type Block = Heading | Paragraph | Code | Table;

/** A line of the source, and where it starts. */
export interface Line {
  readonly text: string;
  readonly number: number;
  readonly offset: number;
}

/** The blocks that hold text, in order, out of any lists and quotes. Throws `unreadable_file`. */
export function parseBlocks(source: string, path: string): Block[] {
  checkLimits(source, path);
  // Blanking keeps every offset and line number true.
  const body = source.replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, " "));
  return blocksIn(
    fromMarkdown(body, {
      extensions: [gfmTable(), { disable: { null: INLINE } }],
      mdastExtensions: [gfmTableFromMarkdown()],
    }),
  );
}

function blocksIn(node: Nodes): Block[] {
  const { type } = node;
  if (type === "heading" || type === "paragraph" || type === "code" || type === "table")
    return [node];
  return "children" in node ? node.children.flatMap(blocksIn) : [];
}

export function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : " ";
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

/** A block's lines as they were typed. */
export function linesOf(block: Block, source: string): Line[] {
  const start = block.position?.start.offset ?? 0;
  const typed = source.slice(start, block.position?.end.offset);
  return Array.from(typed.matchAll(/^.*$/gm))
    .filter(({ index }) => !(typed[index - 1] === "\r" && typed[index] === "\n"))
    .map((match, at) => ({
      text: match[0],
      number: lineOf(block) + at,
      offset: start + match.index,
    }));
}

/** A heading, label or cell without the marks of bold, italics and code around its words. */
export function plain(text: string): string {
  return text
    .replace(/\*\*|__|`|\uFFFD/g, "")
    .trim()
    .replace(/^([*_])(.+)\1$/, "$2");
}

const GOAL_ID = String.raw`[gGｇＧ]-?[\d０-９]{1,6}(?![a-z\d０-９]|\.\d)`;
const LEADING_ID = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,12}(?:\d{1,3}[.)、]\s*|(?:goal|目标)\s*)?(${GOAL_ID})[\])）】]?[\s:：.、|–—-]*`,
  "iu",
);
const TRAILING_ID = new RegExp(String.raw`[(（[【](${GOAL_ID})[\])）】]$`, "iu");

/** Splits `G1: Title`, `[g1] Title` or `Title (G1)` into the id `G1` and the rest. */
export function splitGoalId(text: string): { id?: string; rest: string } {
  const match = LEADING_ID.exec(text) ?? TRAILING_ID.exec(text);
  const id = match?.[1]?.normalize("NFKC").toUpperCase().replace("-", "");
  return { id, rest: match ? text.replace(match[0], "").trim() : text };
}
