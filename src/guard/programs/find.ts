import { Arguments } from "../reading/arguments.js";
import type { Call, Programs } from "../reading/call.js";
import {
  among,
  asListed,
  baseName,
  EVERYTHING,
  isLiteral,
  UNKNOWN,
  type Word,
} from "../reading/word.js";
import { deletePaths } from "../rules/deletes.js";
import { locate, protectedWithin, relativeTo } from "../rules/paths.js";
import { runWithItems } from "./wrappers.js";

// What narrows nothing, or too little to keep a sweep away from a protected path.
const NOT_A_FILTER =
  /^-(?:delete|depth|d|print0?|ls|xdev|mount|follow|true|a|and|not|m(?:in|ax)depth|type)$/;

export const FINDERS: Programs = { find, "fd fdfind": fd };

function find(call: Call): void {
  const { args, scope } = call;
  let index = 0;
  while (/^-(?:[HLPEXdsx]|O\d)$/.test(args[index] ?? "")) index++;
  const roots: Word[] = [];
  while (index < args.length && !/^[-(!]/.test(args[index] ?? "")) roots.push(args[index++] ?? "");

  const commands: Word[][] = [];
  const names: Word[] = [];
  let [deletes, isFiltered, isNegated, filesOnly, maxDepth] = [
    false,
    false,
    false,
    false,
    Infinity,
  ];
  for (; index < args.length; index++) {
    const word = args[index] ?? "";
    const value = args[index + 1] ?? "";
    if (among("-exec -execdir -ok -okdir", word)) {
      const start = index + 1;
      while (index < args.length && args[index] !== ";" && args[index] !== "+") index++;
      commands.push(args.slice(start, index));
    } else if (/^-i?(?:name|path|wholename|regex)$/.test(word)) {
      index++;
      isFiltered ||= !/^(?:\.\/)?\*$/.test(value);
      if (!isNegated && args[index + 1] !== "-prune") names.push(value);
    } else if (word === "--help") return;
    // A test that comes after the delete does not narrow it.
    else if (word.startsWith("-") && !NOT_A_FILTER.test(word)) isFiltered ||= !deletes;
    else if (word === "-delete") deletes = true;
    else if (word === "-maxdepth") maxDepth = Number(value);
    else if (word === "-type") {
      filesOnly = value === "f";
      isFiltered ||= !/[fd]/.test(value);
    }
    isNegated = word === "!" || word === "-not";
  }

  const found = (roots.length > 0 ? roots : ["."]).flatMap((root) => {
    if (!isLiteral(root)) return asListed(root) + UNKNOWN;
    const everything = `${root}/${EVERYTHING}`;
    if (names.length === 0 && isFiltered) return `${root}/${UNKNOWN}`;
    const folder = locate(root, scope);
    const guarded = protectedWithin(folder, scope);
    scope.reading.spend(names.length);
    // A search for a protected path by its very name finds it.
    const isNamed = (path: string) =>
      relativeTo(folder, path)
        .split("/")
        .some((segment) => names.includes(segment));
    if (isFiltered)
      return guarded.some(isNamed) && !args.includes("-prune") ? everything : `${root}/${UNKNOWN}`;
    const isReached = (path: string) => depthOfFiles(folder, path) <= maxDepth;
    return filesOnly && !guarded.some(isReached) ? `${root}/${UNKNOWN}` : everything;
  });
  if (deletes) deletePaths(found, scope);
  for (const command of commands) runWithItems(call, command, found, "{}");
  if (commands.length === 0) call.output = `${found.join("\n")}\n`;
}

/** How deep under `folder` the files of a protected path start. One with an extension is a file. */
function depthOfFiles(folder: string, path: string): number {
  return relativeTo(folder, path).split("/").length + (/.\.\w+$/.test(baseName(path)) ? 0 : 1);
}

function fd(call: Call): void {
  const split = call.args.findIndex((word) => among("-x -X --exec --exec-batch", word));
  const own = split < 0 ? call.args : call.args.slice(0, split);
  const [, ...roots] = new Arguments(own, "e t E d extension type exclude max-depth").operands;
  const found = (roots.length > 0 ? roots : ["."]).map((root) => `${asListed(root)}/${UNKNOWN}`);
  if (split < 0) call.output = `${found.join("\n")}\n`;
  else {
    const command = call.args.slice(split + 1);
    runWithItems(call, command, found, command.join().includes("{}") ? "{}" : undefined);
  }
}
