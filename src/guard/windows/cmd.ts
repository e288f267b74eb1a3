import { readText } from "../reading/call.js";
import { MAX_DEPTH, TooComplex } from "../reading/reading.js";
import type { Scope } from "../reading/scope.js";
import { among, asListed, UNKNOWN, WILDCARD, type Word } from "../reading/word.js";
import { deletePaths } from "../rules/deletes.js";
import { deny, judgeUnparsed } from "../rules/findings.js";
import { changeFolder } from "../rules/paths.js";
import { transfer, writeFile } from "../rules/writes.js";
import { variable } from "./variables.js";

const TOKEN = /[()\n]|\d?>&\d|\d?>>?|&&?|\|\|?|<|(?:"[^"\n]*"?|\^\r?[^]?|[^\s"^&|<>()]+)+/g;
const COMMENT = /^@?(?:rem$|:)/i;
// What stands before the command of an `if`, and other words that only lead up to one.
const LEAD_IN =
  /^@?(?:if (?:\/i )?(?:not )?(?:(?:exist|defined|errorlevel) \S+|\S+ (?:==|equ|neq|[lg]eq|lss|gtr) \S+|\S+)|else|do|call|start(?: "\S*")?(?: \/\w+)*)(?: |$)/i;

/** Judges every command of a cmd line or a batch file. */
export function readCmd(text: string, scope: Scope): Word {
  scope.backslashes = true;
  let tokens: string[] = [];
  let files: [file: Word, append: boolean][] = [];
  let [depth, redirect, inComment] = [0, "", false];
  let loopVariable: string | undefined;
  const finish = () => {
    if (loopVariable) scope.set(loopVariable, [loopItem(tokens, scope)]);
    else run(tokens, scope);
    const isEcho = /^@?echo$/i.test(tokens[0] ?? "");
    const output = isEcho ? `${tokens.slice(1).join(" ")}\n` : UNKNOWN;
    for (const [file, append] of files) writeFile(file, output, append, scope);
    [tokens, files, redirect, loopVariable] = [[], [], "", undefined];
  };
  for (const [token] of text.matchAll(TOKEN)) {
    inComment = token !== "\n" && (inComment || (tokens.length === 0 && COMMENT.test(token)));
    if (inComment || /^\d?>&/.test(token)) continue;
    if (token === "(" && !/^@?(?:echo|del|rd|rmdir)$/i.test(tokens[0] ?? "")) {
      const name = tokens.at(-1)?.toLowerCase() === "in" ? tokens.at(-2)?.slice(-1) : undefined;
      if (++depth > MAX_DEPTH) throw new TooComplex();
      finish();
      loopVariable = name && `%${name.toLowerCase()}`;
    } else if (/^[\n&|]/.test(token) || (token === ")" && depth > 0 && depth--)) finish();
    else if (/^\d?[<>]/.test(token)) redirect = token;
    else if (!redirect) tokens.push(token);
    else {
      if (redirect !== "<" && !/^nul$/i.test(token)) {
        files.push([expand(token, scope), redirect.endsWith(">>")]);
      }
      redirect = "";
    }
  }
  finish();
  if (depth > 0) judgeUnparsed(text, scope);
  return UNKNOWN;
}

function expand(token: string, scope: Scope): Word {
  return token
    .replace(
      /[%!](\w{2,}|\w(?=[%!](?![%~])))[%!]|%%?(?:~[a-z]*)?(\w)/gi,
      (_, name?: string, letter?: string) => variable(name ?? `%${letter ?? ""}`, scope),
    )
    .replace(/"([^"]*)"?|\^\r?\n|\^(.)/g, "$1$2");
}

/** Quotes do not stop cmd's wildcards, and brackets are none. */
function asPattern(word: Word): Word {
  return word.replace(/[*?]/g, `${WILDCARD}$&`);
}

function loopItem(tokens: readonly string[], scope: Scope): Word {
  if (/^['`]/.test(tokens[0] ?? "")) return UNKNOWN;
  const items = tokens.map((token) => asPattern(expand(token, scope)));
  return items.find((item) => item.includes(WILDCARD)) ?? UNKNOWN;
}

function run(tokens: readonly string[], scope: Scope): void {
  const { reading } = scope;
  const head = tokens.slice(0, 9).map((token) => token.replace(/\s/g, "_"));
  const leadIn = LEAD_IN.exec(head.join(" "))?.[0].trim().split(" ").length;
  if (leadIn) {
    reading.spend(tokens.length);
    reading.nested(() => run(tokens.slice(leadIn), scope));
    return;
  }
  const [first = "", ...args] = tokens.map((token) => expand(token, scope));
  // `rd/s/q` and `cd..` need no space.
  const [, verb = "", attached = ""] = /^@?(\w+)((?:\/|\.\.|\\$).*)?$/.exec(first) ?? [];
  const name = verb.toLowerCase();
  const operands = [attached, ...args].filter(
    (word) => !/^(?:\/[a-z?-](?::\S*|[-a-z])?)*$/i.test(word),
  );
  const paths = operands.map(asPattern);
  scope.spelling = () => tokens.join(" ");
  if (args.includes("/?")) return;
  if (among("del erase rd rmdir", name)) {
    reading.programs.push({ name, args });
    const misquoted = tokens.find((token) => token.includes('\\"'));
    if (misquoted) deny(reading, "cmd-quoting", [misquoted]);
    else deletePaths(paths, scope);
  } else if (among("cd chdir pushd", name)) changeFolder(operands.join(" "), scope);
  else if (among("move ren rename copy xcopy", name)) {
    const destination = paths.length > 1 ? paths.pop() : ".";
    transfer(name.endsWith("copy") ? "copy" : "move", paths, asListed(destination ?? "."), scope);
  } else if (name === "set") {
    const [, key = "", value = ""] = /^([^=]*)=(.*)/.exec(operands.join(" ")) ?? [];
    scope.set(key.toLowerCase(), [args[0]?.startsWith("/") ? UNKNOWN : value]);
  } else if (name === "forfiles") {
    const line = args[args.findIndex((word) => /^\/c$/i.test(word)) + 1] ?? "";
    readText("cmd", line.replace(/@\w+/g, UNKNOWN), scope.child());
  } else if (first)
    reading.readers.program(
      [first.replace(/^@/, ""), ...(name === "rm" ? args.map(asPattern) : args)],
      scope,
      UNKNOWN,
    );
}
