import { readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { defineConfig } from "tsup";

// Every index.ts under src/ is an entry point of the package, and nothing else is.
const entryPoints = readdirSync("src", { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith("/index.ts"));

// Listing a file here gives it chunks of its own, free of zod, so that a bundler can take it alone.
const standalone = ["src/guard/inspect-command.ts", "src/reflector/fingerprint.ts"];

// What src/cli/main.ts loads only when it must.
const lazy = ["./program.js", "./hook/with-mind.js"];

const shared = {
  target: "es2022",
  splitting: true,
  removeNodeProtocol: false,
  silent: true,
  external: [/^@modelcontextprotocol\//],
};

export default defineConfig([
  {
    ...shared,
    format: "esm",
    entry: [
      ...entryPoints,
      ...standalone,
      ...lazy.map((path) => `src/cli/${path.slice(2, -3)}.ts`),
    ],
  },
  // A hook starts before every tool call, and one file loads far sooner than many.
  {
    ...shared,
    format: "esm",
    entry: { "cli/main": "src/cli/main.ts" },
    splitting: false,
    external: lazy,
    noExternal: ["unbash"],
    onSuccess: () => cp("src/hosts/openclaw/plugin", "dist/openclaw-plugin", { recursive: true }),
  },
  // Jest cannot require an ES module, so the CommonJS build carries those that have no other form.
  { ...shared, format: "cjs", entry: entryPoints, noExternal: [/^(unbash|mdast-|micromark)/] },
]);
