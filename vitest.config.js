import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const src = fileURLToPath(new URL("src", import.meta.url));

export default defineConfig({
  // Tests import the entry points by name and get the source. Processes they start get dist/.
  resolve: { alias: [{ find: /^conatus(\/.+)?$/, replacement: `${src}$1/index.ts` }] },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/integration/**", "test/bench/**", "**/node_modules/**"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
