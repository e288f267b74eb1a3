import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE, STORE_FOLDER } from "../../core/layout.js";
import { findMindFolder } from "../../node/find-folder.js";

const hasMind = (folder: string) =>
  [STORE_FOLDER, CONFIG_FILE].some((name) => existsSync(join(folder, name)));

/**
 * The folder whose mind a hook or an MCP server uses. `cwd` follows the agent around, so the folder in
 * which Claude Code was started comes first.
 */
export function projectFolder(cwd?: string): string {
  const project = process.env.CLAUDE_PROJECT_DIR;
  if (project) return findMindFolder(project);
  const near = findMindFolder(cwd ?? ".");
  return hasMind(near) ? near : ([findMindFolder(".")].find(hasMind) ?? near);
}
