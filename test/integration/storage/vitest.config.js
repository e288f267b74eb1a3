import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["*.test.ts"],
    // The built package is loaded as Node loads it, and so are the drivers.
    server: { deps: { external: [/\/dist\//, /\/drivers\.js$/] } },
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
