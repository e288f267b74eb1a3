import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { codeOf } from "../core/error.js";
import { CONFIG_FILE, STORE_FOLDER } from "../core/layout.js";
import type { Terrain } from "../runtime/terrain.js";
import { writtenSkillPaths } from "./skills/manifest.js";

async function sha256(path: string): Promise<string | undefined> {
  if (!(await stat(path)).isFile()) return undefined;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** `folders` are the spellings of the workspace: as it was given, and with its links resolved. */
export function realTerrain(folders: readonly string[], skillsDir: string): Terrain {
  const own = (folder: string) => [
    resolve(folder, STORE_FOLDER),
    resolve(folder, CONFIG_FILE),
    ...writtenSkillPaths(resolve(folder, skillsDir)),
  ];
  const spellings = [...new Set(folders)];
  return {
    home: homedir(),
    protectedPaths: () => spellings.flatMap(own),
    exists: (path) =>
      lstat(path).then(
        () => true,
        (fault: unknown) => codeOf(fault) !== "ENOENT",
      ),
    sha256: (path) => sha256(path).catch(() => undefined),
  };
}
