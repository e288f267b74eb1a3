import { CONFIG_FILE, STORE_FOLDER } from "../core/layout.js";
import type { Workspace } from "./workspace.js";

/** What the guard needs to know of the machine, inside the workspace and beyond it. */
export interface Terrain {
  readonly home?: string;
  /** What is protected without being configured, absolute or from the workspace. */
  protectedPaths(): readonly string[];
  /** In doubt it says yes, since only a path known to be new can become an agent's own. */
  exists(path: string): Promise<boolean>;
  sha256(path: string): Promise<string | undefined>;
}

/** As much as a workspace can tell. `openMind` knows more. */
export function terrainOf(workspace: Workspace | undefined): Terrain {
  return {
    protectedPaths: () => [STORE_FOLDER, CONFIG_FILE],
    exists: async (path) => (await workspace?.inspect(path))?.status !== "missing",
    async sha256(path) {
      const file = await workspace?.inspect(path);
      return file?.status === "content" ? file.hash : undefined;
    },
  };
}
