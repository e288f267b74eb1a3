import { MAX_DEPTH, TooComplex } from "../reading/reading.js";
import { UNKNOWN, type Word } from "../reading/word.js";

const MAX_WORDS = 1024;

/** Each head followed by each tail. Too many to list are left unknown. */
export function combine(heads: readonly Word[], tails: readonly Word[]): Word[] {
  if (tails.length === 1) return heads.map((head) => head + (tails[0] ?? ""));
  const tooMany = heads.length > 1 && heads.length * tails.length > MAX_WORDS;
  return heads.flatMap((head) => (tooMany ? head + UNKNOWN : tails.map((tail) => head + tail)));
}

/** The words that text with `{a,b}` and `{1..9}` in it stands for. */
export function expandBraces(text: Word, spend: (characters: number) => void): Word[] {
  const open: { before: Word[]; items: Word[][] }[] = [];
  let words = [""];
  for (const token of text.split(/([{,}])/)) {
    const group = open.at(-1);
    if (token === "{") {
      if (open.push({ before: words, items: [] }) > MAX_DEPTH) throw new TooComplex();
      words = [""];
    } else if (group && token === ",") {
      group.items.push(words);
      words = [""];
    } else if (group && token === "}") {
      open.pop();
      const items = group.items.length > 0 ? [...group.items, words].flat() : words.flatMap(range);
      words = combine(group.before, items);
    } else if (token) words = combine(words, [token]);
    spend(words.length);
  }
  return words;
}

function range(text: Word): Word[] {
  const match = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?([1-9]\d*))?$/i.exec(text);
  if (!match) return [text.includes("..") ? UNKNOWN : `{${text}}`];
  const [, first = "", last = "", step = "1"] = match;
  const letters = /[a-z]/i.test(text);
  const value = (end: string) => (letters ? end.charCodeAt(0) : Number(end));
  const distance = value(last) - value(first);
  const length = Math.floor(Math.abs(distance) / Number(step)) + 1;
  if (!(length <= MAX_WORDS)) return [UNKNOWN];
  const width = /^0\d/.test(first) ? first.length : 0;
  return Array.from({ length }, (_, index) => {
    const item = value(first) + index * Number(step) * Math.sign(distance);
    return letters ? String.fromCharCode(item) : String(item).padStart(width, "0");
  });
}
