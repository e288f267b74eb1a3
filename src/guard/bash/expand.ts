import type { Scope } from "../reading/scope.js";
import { baseName, UNKNOWN, WILDCARD, withWildcards, type Word } from "../reading/word.js";
import { combine, expandBraces } from "./braces.js";
import type { ParameterExpansionPart, SyntaxNode, WordNode, WordPart } from "./syntax.js";

/** Reads the commands inside a piece of syntax and returns what they print. */
export type Visit = (node: SyntaxNode, scope: Scope) => Word;

const SPECIAL = /[$`'"\\*?[{~(]/;
// Where an unquoted expansion falls into separate words.
const BREAK = "\ufdd4";

/** Turns Bash words into the arguments that a program would get. */
export class Expander {
  constructor(readonly visit: Visit) {}

  /** The arguments that these words become. */
  list(words: readonly WordNode[], scope: Scope): Word[] {
    const fields: Word[] = [];
    for (const word of words) this.fields(word, scope, fields);
    return fields;
  }

  /** Appends the arguments that a word becomes. */
  fields(word: WordNode, scope: Scope, into: Word[]): void {
    if (!SPECIAL.test(word.text)) {
      into.push(word.text);
      return;
    }
    for (const value of this.values(word, scope, true)) {
      if (value.includes(BREAK)) {
        for (const field of value.split(BREAK)) if (field) into.push(field);
      } else if (value || /["']/.test(word.text)) into.push(value);
    }
  }

  /** What a word may be. Without `split`, as in an assignment, nothing splits or matches files. */
  values(word: WordNode, scope: Scope, split = false): Word[] {
    const { text } = word;
    if (text.startsWith("'") && text.indexOf("'", 1) === text.length - 1)
      return [text.slice(1, -1)];
    const values = word.parts ? this.parts(word.parts, scope, split) : [word.value];
    const user = /^~([\w+-]*)(?:\/|$)/.exec(text)?.[1];
    if (user === undefined) return values;
    return values.map((value) => homeOf(user, scope) + value.slice(user.length + 1));
  }

  parts(parts: readonly WordPart[], scope: Scope, split: boolean): Word[] {
    let words = [""];
    for (const part of parts) {
      words = combine(words, this.#part(part, scope, split));
      if (words.length > 1)
        scope.reading.spend(words.length * (1 + ((words[0]?.length ?? 0) >> 3)));
    }
    return words;
  }

  #part(part: WordPart, scope: Scope, split: boolean): readonly Word[] {
    const { reading } = scope;
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return [part.value];
      case "DoubleQuoted":
      case "LocaleString":
        return this.parts(part.parts, scope, false);
      case "Glob":
      case "ExtendedGlob":
        if (/[$`]/.test(part.text)) this.visit(part, scope);
        return [split ? WILDCARD + part.text : part.text];
      case "BraceExpansion": {
        const { parts, text } = part;
        if (!parts) return expandBraces(text, (size) => reading.spend(size));
        const insides = reading.nested(() => this.#braceContents(parts, scope, split));
        return expandBraces(insides, (size) => reading.spend(size)).map((item) =>
          item.replace(/^~(?=\/|$)/, () => scope.home),
        );
      }
      case "SimpleExpansion":
        return substitute(variable(part.text.slice(1), scope), scope, split);
      case "ParameterExpansion":
        return substitute(this.#parameter(part, scope), scope, split);
      case "CommandExpansion":
        return substitute([this.visit(part, scope).trimEnd() || UNKNOWN], scope, split);
      case "ProcessSubstitution": {
        const output = this.visit(part, scope);
        const files = (reading.files ??= new Map<Word, Word>());
        const path = `/dev/fd/${files.size + 63}`;
        files.set(path, output);
        return [path];
      }
      case "ArithmeticExpansion":
        this.visit(part, scope);
        return [UNKNOWN];
    }
  }

  #braceContents(parts: readonly WordPart[], scope: Scope, split: boolean): Word {
    const pieces = parts.map((part) => {
      const values = this.#part(part, scope, split);
      return values.length === 1 ? values[0] : `{${values.join(",")}}`;
    });
    return `{${pieces.join("")}}`;
  }

  #parameter(part: ParameterExpansionPart, scope: Scope): readonly Word[] {
    const { parameter, operation, index, prefix } = part;
    if (operation ?? index) this.visit(part, scope);
    const values = variable(parameter, scope);
    const unknown = [UNKNOWN + parameter];
    if (prefix) return unknown;
    if (index && !/^[@*]$/.test(index.text)) {
      return values[0]?.includes(WILDCARD) ? values : [values[Number(index.text)] ?? UNKNOWN];
    }
    if (!operation) return values;
    if (operation.type === "Remove" && /^%+\/$/.test(operation.operator + operation.operand.text)) {
      return values.map((value) => value.replace(/\/$/, ""));
    }
    const keepsValue = operation.type === "Default" && !operation.operator.endsWith("+");
    return keepsValue && !values.includes("") ? values : unknown;
  }
}

function variable(name: string, scope: Scope): readonly Word[] {
  if (/^(?:[1-9]|\*)$/.test(name)) {
    const all = scope.get("@");
    if (all) return name === "*" ? all : [all[Number(name) - 1] ?? UNKNOWN + name];
  }
  const values = scope.get(name);
  if (values) return values;
  if (name === "HOME" || name === "USERPROFILE") return [scope.home];
  if (name === "OLDPWD" && scope.previous) return [scope.previous.cwd];
  return [name === "PWD" ? scope.cwd : UNKNOWN + name.replace(/\W/, "")];
}

function substitute(values: readonly Word[], scope: Scope, split: boolean): readonly Word[] {
  for (const value of values) scope.reading.spend(value.length + 1);
  return split ? values.map((value) => withWildcards(value).replace(/\s+/g, BREAK)) : values;
}

function homeOf(user: string, scope: Scope): Word {
  if (user === "" || user === baseName(scope.home)) return scope.home;
  if (user === "+") return scope.cwd;
  return user === "root" ? "/root" : `${UNKNOWN}HOME`;
}
