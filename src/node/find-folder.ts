import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE, STORE_FOLDER } from "../core/layout.js";

/** The nearest folder at or above `start` that has a store or a config; failing that, `start`. */
export function findMindFolder(start: string): string {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, STORE_FOLDER)) || existsSync(join(folder, CONFIG_FILE)))
      return folder;
    if (dirname(folder) === folder) return resolve(start);
  }
}
