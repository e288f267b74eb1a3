// What a user pastes into Claude Code's settings.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../guard/declarations/command-line.js";
import { HOOK_EVENTS } from "../../hosts/claude-code/event.js";
import { ownCommand } from "./own-command.js";

const INSTALLED = "node_modules/conatus/dist/cli/main.js";

/** Settings that name the project's own copy can be committed: they hold on every machine. */
function isInstalledIn(folder: string): boolean {
  try {
    return realpathSync(join(folder, INSTALLED)) === realpathSync(process.argv[1] ?? "");
  } catch {
    return false;
  }
}

/** For `.claude/settings.json`. */
export function hookSettings(folder: string, flags: readonly string[]): object {
  const quoted = (words: readonly string[]) => words.map((word) => quote(word, "bash"));
  const program = isInstalledIn(folder)
    ? ["node", `"$CLAUDE_PROJECT_DIR/${INSTALLED}"`]
    : quoted(ownCommand());
  const command = [...program, "hook", ...quoted(flags)].join(" ");
  const matchers = [{ hooks: [{ type: "command", command }] }];
  return { hooks: Object.fromEntries(HOOK_EVENTS.map((name) => [name, matchers])) };
}

/** For `.mcp.json`, or any client that has that shape. Most start a server in a folder of their own. */
export function mcpSettings(folder: string, flags: readonly string[]): object {
  const [command, ...start] = ownCommand();
  return {
    mcpServers: { conatus: { command, args: [...start, "mcp", "--dir", folder, ...flags] } },
  };
}
