import type { Command } from "commander";
import { OK } from "../../core/outcome.js";
import { withMind } from "../mind-command.js";
import { showOutcome } from "../output.js";

const SWITCHES = [
  { name: "pause", description: "make every beat rest until resume", done: "Paused." },
  { name: "resume", description: "end a pause", done: "Resumed." },
] as const;

export function addPause(program: Command): void {
  for (const { name, description, done } of SWITCHES) {
    program
      .command(name)
      .description(description)
      .action(
        withMind(async ({ mind, json }) => {
          await mind[name]();
          return showOutcome(json, OK, done);
        }),
      );
  }
}
