import { Command, CommanderError } from "commander";
import { createRequire } from "node:module";
import { codeOf, ConatusError } from "../core/error.js";
import { addBeat } from "./commands/beat.js";
import { addComplete, addDefer } from "./commands/complete.js";
import { addContinuity } from "./commands/continuity.js";
import { addGoals } from "./commands/goals.js";
import { addGuard } from "./commands/guard.js";
import { addHook } from "./commands/hook.js";
import { addImport } from "./commands/import.js";
import { addInit } from "./commands/init.js";
import { addLedger } from "./commands/ledger.js";
import { addLessons } from "./commands/lessons.js";
import { addMcp } from "./commands/mcp.js";
import { addPause } from "./commands/pause.js";
import { addSimulate } from "./commands/simulate.js";
import { addStatus } from "./commands/status.js";
import { EXIT, EXIT_HELP } from "./exit-codes.js";
import { addGlobalFlags } from "./mind-command.js";

const COMMANDS = [
  addInit,
  addBeat,
  addComplete,
  addDefer,
  addStatus,
  addLedger,
  addGoals,
  addGuard,
  addLessons,
  addContinuity,
  addPause,
  addSimulate,
  addImport,
  addHook,
  addMcp,
];

const USAGE_ERRORS = new Set([
  "invalid_config",
  "invalid_input",
  "invalid_workspace",
  "module_off",
  "unknown_need",
]);

function createProgram(): Command {
  const { version } = createRequire(import.meta.url)("conatus/package.json") as { version: string };
  const program = new Command("conatus")
    .description(
      "Self-governance for a long-running AI agent: what to do next, and proof that it was done.",
    )
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("(add --help for usage)")
    .addHelpText("after", EXIT_HELP)
    .exitOverride();
  addGlobalFlags(program);
  for (const add of COMMANDS) add(program);
  return program;
}

/** Runs the command line and leaves the exit code in `process.exitCode`. */
export async function runProgram(argv: readonly string[]): Promise<void> {
  // A reader that has had enough, such as `head`, is no fault.
  process.stdout.on("error", (fault) =>
    process.exit(codeOf(fault) === "EPIPE" ? EXIT.ok : EXIT.fault),
  );
  const program = createProgram();
  try {
    await program.parseAsync(argv);
  } catch (fault) {
    if (fault instanceof CommanderError) {
      process.exitCode = fault.exitCode === 0 ? EXIT.ok : EXIT.usage;
      return;
    }
    if (!(fault instanceof ConatusError)) throw fault;
    const { code, message } = fault;
    if (program.opts().json) console.log(JSON.stringify({ ok: false, code, reason: message }));
    console.error(`conatus: ${message}`);
    process.exitCode = USAGE_ERRORS.has(code) ? EXIT.usage : EXIT.fault;
  }
}
