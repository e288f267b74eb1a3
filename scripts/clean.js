// Empties dist/. With --keep-types the declarations stay, since they take longest to build.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

if (!process.argv.includes("--keep-types")) {
  rmSync("dist", { recursive: true, force: true });
} else if (existsSync("dist")) {
  for (const path of readdirSync("dist", { recursive: true })) {
    if (/\.c?js$/.test(path)) rmSync(join("dist", path));
  }
}
