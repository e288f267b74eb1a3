import { existsSync, readdirSync } from "node:fs";
import { defineConfig } from "tsup";

// Every index.ts under src/ is an entry point of the package, and nothing else is.
const entryPoints = readdirSync("src", { recursive: true })
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith("/index.ts"));

// Listing a file here gives it chunks of its own, free of zod, so that a bundler can take it alone.
const standalone = ["src/guard/inspect-command.ts", "src/reflector/fingerprint.ts"];

export default defineConfig(({ dts }) => {
  const shared = {
    target: "es2022",
    splitting: true,
    removeNodeProtocol: false,
    silent: true,
    dts: dts && { entry: entryPoints },
  };
  return [
    {
      ...shared,
      format: "esm",
      entry: [...entryPoints, ...standalone, "src/cli/main.ts"].filter(existsSync),
    },
    // Jest cannot require an ES module, so the CommonJS build carries those that have no other form.
    { ...shared, format: "cjs", entry: entryPoints, noExternal: [/^(unbash|mdast-|micromark)/] },
  ];
});
