import type { Command } from "commander";
import { runHook } from "../hook/run.js";
import type { HookFlags } from "../hook/with-mind.js";

export function addHook(program: Command): void {
  program
    .command("hook")
    .description("answer the Claude Code hook event that is on standard input")
    .addHelpText("after", "\nFor the settings, run: conatus init --print hooks")
    .action(() => runHook(program.opts<HookFlags>(), () => import("../hook/with-mind.js")));
}
