import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const src = fileURLToPath(new URL("../../../src", import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^conatus(\/.+)?$/, replacement: `${src}$1/index.ts` }] },
  test: {
    include: ["*.test.ts"],
    env: {
      OPENAI_AGENTS_DISABLE_TRACING: "1",
      LANGSMITH_TRACING: "false",
      LANGCHAIN_TRACING_V2: "false",
    },
    setupFiles: ["offline.ts"],
    testTimeout: 60_000,
  },
});
