import { Option, type Command } from "commander";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, ConatusError, messageOf } from "../../core/error.js";
import { isTimeZone } from "../../core/zone.js";
import { CONFIG_FILE } from "../../core/layout.js";
import { EXIT } from "../exit-codes.js";
import { hookSettings, mcpSettings } from "../hook/settings.js";
import { mindFlags } from "../hook/own-command.js";
import { withMind } from "../mind-command.js";
import { print, show } from "../output.js";

const NEXT_STEPS = `Next, from cron or a line in HEARTBEAT.md:
  conatus beat                                    what to do now
  conatus complete <id> --file-created <path>     prove that it was done
  conatus status                                  how the mind stands

Or, to plug it into a coding agent:
  conatus init --print hooks                      for .claude/settings.json
  conatus init --print mcp                        for .mcp.json`;

const SETTINGS = { hooks: hookSettings, mcp: mcpSettings };

interface InitFlags {
  readonly print?: keyof typeof SETTINGS;
  readonly id?: string;
  readonly allowBroadWorkspace?: boolean;
}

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
    .addOption(
      new Option(
        "--print <settings>",
        "only print Claude Code's hooks, or an MCP client's entry",
      ).choices(Object.keys(SETTINGS)),
    )
    .hook("preAction", async (init) => {
      // Unlike the other commands, it never climbs to a mind above this folder.
      const { dir = "." } = program.opts<{ dir?: string }>();
      program.setOptionValue("dir", dir);
      if (init.opts<InitFlags>().print) return;
      await mkdir(dir, { recursive: true }).catch((cause: unknown) =>
        Promise.reject(unwritable(dir, cause)),
      );
    })
    .action(
      withMind<InitFlags>(async ({ mind, folder, json, flags }) => {
        if (flags.print) {
          await print(JSON.stringify(SETTINGS[flags.print](folder, mindFlags(flags)), null, 2));
          return EXIT.ok;
        }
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
