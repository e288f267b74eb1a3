import type { Command } from "commander";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, ConatusError, messageOf } from "../../core/error.js";
import { isTimeZone } from "../../core/zone.js";
import { CONFIG_FILE } from "../../core/layout.js";
import { EXIT } from "../exit-codes.js";
import { withMind } from "../mind-command.js";
import { show } from "../output.js";

const NEXT_STEPS = `Next, from cron or a line in HEARTBEAT.md:
  conatus beat                                    what to do now
  conatus complete <id> --file-created <path>     prove that it was done
  conatus status                                  how the mind stands`;

/** Returns whether it made the file. One that is there is the user's, and stays as it is. */
async function writeStarterConfig(path: string): Promise<boolean> {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const config = {
    $schema: "./node_modules/conatus/config.schema.json",
    timeZone: timeZone && isTimeZone(timeZone) ? timeZone : "UTC",
  };
  try {
    await writeFile(path, `${JSON.stringify(config, null, 2)}\n`, { flag: "wx" });
    return true;
  } catch (cause) {
    if (codeOf(cause) === "EEXIST") return false;
    throw unwritable(path, cause);
  }
}

const unwritable = (path: string, cause: unknown) =>
  new ConatusError(
    "unwritable_file",
    `Cannot create ${path}: ${messageOf(cause)}.`,
    "Choose a folder that you can write to.",
    { cause },
  );

export function addInit(program: Command): void {
  program
    .command("init")
    .description("make this folder an agent's workspace; nothing is overwritten")
    .hook("preAction", async () => {
      // Unlike the other commands, it never climbs to a mind above this folder.
      const { dir = "." } = program.opts<{ dir?: string }>();
      program.setOptionValue("dir", dir);
      await mkdir(dir, { recursive: true }).catch((cause: unknown) =>
        Promise.reject(unwritable(dir, cause)),
      );
    })
    .action(
      withMind(async ({ mind, folder, json }) => {
        await mind.status();
        const config = join(folder, CONFIG_FILE);
        const created = await writeStarterConfig(config);
        await show(
          json,
          { ok: true, folder, config, created },
          () => `${created ? "Created" : "Kept the existing"} ${config}\n\n${NEXT_STEPS}`,
        );
        return EXIT.ok;
      }),
    );
}
