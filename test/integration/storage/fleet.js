import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Runs examples/fleet from an empty `folder`, linked to this build and this pg. Returns its output. */
export async function runFleet(folder, { minds, rounds }) {
  const filter = (path) => !path.endsWith("node_modules");
  cpSync(pathTo("../../../examples/fleet"), folder, { recursive: true, filter });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(pathTo("../../.."), join(folder, "node_modules/conatus"));
  symlinkSync(pathTo("node_modules/pg"), join(folder, "node_modules/pg"));
  const words = ["main.js", `--minds=${minds}`, `--rounds=${rounds}`];
  return (await promisify(execFile)(process.execPath, words, { cwd: folder })).stdout;
}
