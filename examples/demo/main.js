// npm start: every module at work in a scratch folder, across a restart.
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "conatus-demo-"));

function runProcess(heading, script) {
  console.log(`\n${heading}`);
  execFileSync(process.execPath, [fileURLToPath(new URL(script, import.meta.url))], {
    cwd: folder,
    stdio: "inherit",
  });
}

console.log("A scripted agent (no model, key or network) works in a real scratch folder.");
runProcess("The first process", "first-process.js");
runProcess("A second process opens the same folder", "second-process.js");
console.log(`\nLook around: npx conatus --dir ${folder} status`);
