import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

test("npm start shows every module at work, in about one screen", () => {
  const env = { ...process.env, TMPDIR: scratchFolder() };
  const output = execFileSync(process.execPath, ["examples/demo/main.js"], {
    env,
    encoding: "utf8",
  });
  for (const shown of [
    /scripted agent/,
    /needs +\[a-\d\]/,
    /goals +\[a-\d\] G1/,
    /undone; refused: .*does not exist/,
    /claims again; accepted/,
    /notes\/\* +denied/,
    /declaration_required; once declared, accepted/,
    /tries to stop; refused/,
    /full trust.*blocked/,
    /old mistake, and is told: \w/,
    /git push: subagent_outward/,
    /with proof/,
    /5 of 5 actions proved; tries to stop; accepted/,
  ]) {
    expect(output).toMatch(shown);
  }
  expect(output.split("\n").length).toBeLessThan(32);
});
