import { expect, test } from "vitest";
import { scratchFolder } from "../../support/scratch.js";
import { runFleet } from "./fleet.js";
import { lacksServer } from "./stores.js";

test.skipIf(lacksServer("pg"))(
  "two workers share a thousand minds, and each beat is proposed once",
  { timeout: 300_000 },
  async () => {
    const output = await runFleet(scratchFolder(), { minds: 1_000, rounds: 2 });
    expect(output).toMatch(/^1000 minds had 2000 beats, each proposed once, with [1-9]\d* actions/);
    expect(output).toMatch(/workers won [1-9]\d* and [1-9]/);
  },
);
