import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

it.each([
  ["claude-code", /did not run.*Once declared: \{\}/s],
  ["mcp", /Read the changelog/],
  ["openclaw", /Learn Rust.*conatus guard:.*not done yet/s],
])("the %s example runs", (name, output) => {
  const example = fileURLToPath(new URL(`../../examples/agents/${name}.js`, import.meta.url));
  expect(execFileSync(process.execPath, [example], { encoding: "utf8" })).toMatch(output);
});
