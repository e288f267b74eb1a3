import type { Command } from "commander";
import { findMindFolder } from "../node/find-folder.js";
import { openRuntime } from "../node/open-mind.js";
import { mindOf } from "../runtime/create-mind.js";
import type { Mind } from "../runtime/mind.js";
import type { Runtime } from "../runtime/runtime.js";

interface GlobalFlags {
  readonly dir?: string;
  readonly id?: string;
  readonly agent?: string;
  readonly session?: string;
  readonly json?: boolean;
  readonly allowBroadWorkspace?: boolean;
}

/** What a command has to work with. */
export interface Invocation<Flags> {
  readonly mind: Mind;
  readonly runtime: Runtime;
  /** The workspace's absolute path. */
  readonly folder: string;
  readonly json: boolean;
  /** The command's operands. */
  readonly args: readonly string[];
  readonly flags: Flags;
}

export function addGlobalFlags(program: Command): Command {
  return program
    .option(
      "-C, --dir <folder>",
      "the agent's folder (default: the nearest with a mind, else this one)",
    )
    .option("--json", "print JSON, for programs")
    .option("--id <mind>", 'which of the folder\'s minds (default: "default")')
    .option("--agent <id>", "act as this sub-agent")
    .option("--session <id>", "act within this chat")
    .option("--allow-broad-workspace", "let / or the home directory be the folder");
}

/** A commander action that opens the mind, runs `handle` and exits with the code that it returns. */
export function withMind<Flags = unknown>(
  handle: (invocation: Invocation<Flags>) => Promise<number>,
) {
  return async function (this: Command): Promise<void> {
    const flags = this.optsWithGlobals<GlobalFlags & Flags>();
    const {
      dir = findMindFolder(process.cwd()),
      id,
      agent,
      session,
      json = false,
      allowBroadWorkspace,
    } = flags;
    const runtime = openRuntime(dir, { id, allowBroadWorkspace });
    const mind = mindOf(runtime, {}).as({ agent, session });
    mind.on("effect.failed", ({ effect, message }) =>
      console.error(`conatus: warning: ${String(effect)}: ${String(message)}`),
    );
    const folder = runtime.root;
    process.exitCode = await handle({ mind, runtime, folder, json, args: this.args, flags });
  };
}
