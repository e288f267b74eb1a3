// Stands in for a model: it does real work on real files, from a script.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export function say(module, text) {
  const line = text.replaceAll("\n", " ");
  console.log(`  ${module.padEnd(10)} ${line.length > 86 ? `${line.slice(0, 85)}…` : line}`);
}

export const verdict = (outcome) => (outcome.ok ? "accepted" : `refused: ${outcome.reason}`);

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return { kind: "file_created", path };
}

/** Does an action, and hands in the proof. Goal work also gives an account of its output. */
export function work(mind, { id, title, outputTypes }) {
  const evidence = write(
    join("notes", `${id}.md`),
    `# ${title}\n\nWritten by the scripted agent.\n`,
  );
  const output = outputTypes && { type: "insight", summary: `Notes on: ${title}` };
  return mind.complete(id, { evidence, output });
}

/** A tool call as a host makes it: run it, then tell the mind how it went. */
export async function readTool(mind, path) {
  const call = { tool: "read_file", input: { path } };
  try {
    readFileSync(path);
    return await mind.afterTool(call, { ok: true });
  } catch (error) {
    return mind.afterTool(call, { ok: false, error });
  }
}

/** Asks the guard about a shell command. The command itself is never run. */
export const askGuard = (mind, command) => mind.beforeTool({ tool: "bash", input: { command } });
