import { Option, type Command } from "commander";
import { resolve } from "node:path";
import { isInside } from "../../core/path.js";
import type { Evidence } from "../../execution-gate/evidence.js";
import { withMind } from "../mind-command.js";
import { showOutcome } from "../output.js";

interface Flags {
  readonly fileCreated?: string;
  readonly fileModified?: string;
  readonly toolSucceeded?: string;
  readonly selfReport?: string;
}

const PROOFS = [
  new Option("--file-created <path>", "a file that is new since the action was proposed"),
  new Option("--file-modified <path>", "a file whose content has changed since then"),
  new Option("--tool-succeeded <tool>", "a tool that the host has seen succeed since then"),
  new Option("--self-report <note>", "your word, where the action allows it"),
];

function evidenceOf(flags: Flags, folder: string): Evidence | undefined {
  // From inside the workspace a path means what it does to the shell; from outside, it starts at the top.
  const locate = (path: string) => resolve(isInside(process.cwd(), folder) ? "." : folder, path);
  if (flags.fileCreated !== undefined)
    return { kind: "file_created", path: locate(flags.fileCreated) };
  if (flags.fileModified !== undefined)
    return { kind: "file_modified", path: locate(flags.fileModified) };
  if (flags.toolSucceeded !== undefined)
    return { kind: "tool_succeeded", tool: flags.toolSucceeded };
  return flags.selfReport === undefined
    ? undefined
    : { kind: "self_report", note: flags.selfReport };
}

export function addComplete(program: Command): void {
  const command = program
    .command("complete")
    .description("prove that an action was done")
    .argument("<id>", "the action's id, as beat printed it")
    .addHelpText("after", "\nExample:\n  conatus complete a-1 --file-created notes/audit.md")
    .action(
      withMind<Flags>(async ({ mind, folder, json, args: [id = ""], flags }) => {
        const outcome = await mind.complete(id, { evidence: evidenceOf(flags, folder) });
        return showOutcome(json, outcome, `Completed ${id}.`);
      }),
    );
  for (const option of PROOFS) {
    command.addOption(
      option.conflicts(
        PROOFS.filter((other) => other !== option).map((other) => other.attributeName()),
      ),
    );
  }
}

export function addDefer(program: Command): void {
  program
    .command("defer")
    .description("put an action off, with a reason")
    .argument("<id>", "the action's id")
    .argument("<reason...>", "why it has to wait")
    .action(
      withMind(async ({ mind, json, args: [id = "", ...reason] }) =>
        showOutcome(
          json,
          await mind.defer(id, reason.join(" ")),
          `Deferred ${id}. It can still be completed later.`,
        ),
      ),
    );
  program
    .command("cancel")
    .description("withdraw a pending action, or abandon a deferred one")
    .argument("<id>", "the action's id")
    .action(
      withMind(async ({ mind, json, args: [id = ""] }) =>
        showOutcome(json, await mind.gate.cancel(id), `Withdrew ${id}.`),
      ),
    );
}
