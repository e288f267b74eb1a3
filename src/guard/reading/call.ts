import type { Scope } from "./scope.js";
import type { Word } from "./word.js";

const TYPICAL_WORD_LENGTH = 8;

/** One run of a program. */
export interface Call {
  readonly name: string;
  readonly args: readonly Word[];
  readonly scope: Scope;
  readonly input: Word;
  /** What it prints. Unknown, unless its rule says. */
  output: Word;
  /** Set once it has handed over to another command, which is then the one really run. */
  isWrapper: boolean;
}

/** What the guard knows about one program. */
export type Program = (call: Call) => void;

/** Programs by name. A key may hold several names, with spaces between. */
export type Programs = Readonly<Record<string, Program>>;

/** Makes a table with keys such as `"rm rmdir"` searchable by each name. */
export function byName<Value>(...tables: Readonly<Record<string, Value>>[]): Map<string, Value> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(
    entries.flatMap(([names, value]) => names.split(" ").map((name) => [name, value])),
  );
}

/** Has `call` run another program. */
export function forward(call: Call, words: readonly Word[], scope = call.scope): void {
  if (words.length === 0) return;
  const { reading } = scope;
  reading.spend(words.length * TYPICAL_WORD_LENGTH);
  call.isWrapper = true;
  call.output = reading.nested(() => reading.readers.program(words, scope, call.input));
}

/** Has `call` run shell text, by default in a new process that reads the call's own input. */
export function forwardText(
  call: Call,
  text: Word,
  language = "bash",
  scope = call.scope.child(call.input),
): void {
  call.isWrapper = true;
  call.output = readText(language, text, scope);
}

/** Reads text that an interpreter is given, and returns what it prints. */
export function readText(language: string, text: Word, scope: Scope): Word {
  const { reading } = scope;
  reading.spend(text.length);
  return reading.nested(() => reading.readers.text(language, text, scope));
}
