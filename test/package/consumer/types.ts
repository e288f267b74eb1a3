// Compiled as an ES module and as CommonJS, against the installed package.
import { createMind, type Beat } from "conatus";
import { inspectCommand } from "conatus/guard";
import { openMind } from "conatus/node";
import { fileStorage } from "conatus/storage/file";
import { createTestMind } from "conatus/testing";

export const beats: Promise<Beat>[] = [
  createMind({
    storage: fileStorage("store"),
    config: { needs: { catalog: { security: false } } },
  }).beat(),
  openMind(".").beat(),
  createTestMind().mind.beat(),
];
export const verdict: "allow" | "declare" | "deny" = inspectCommand("ls", { cwd: "/" }).verdict;

// @ts-expect-error: were the types to resolve to any, this would pass.
createMind({ config: { nedes: {} } });
