import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { lacksServer, newStore, open, SQLITE_DRIVER } from "./stores.js";
import { audit } from "./updates.js";

const WRITER = fileURLToPath(new URL("writer.js", import.meta.url));
const PROCESSES = 8;
const UPDATES = Number(process.env.CHAOS_UPDATES ?? 40);
/** Blows follow progress, not the clock, so a slow machine gets as many as a fast one. */
const BLOW_CHANCE = 0.15;
const MAX_PAUSE_MS = 300;

/** Has each writer make its updates, over as many lives as that takes. */
async function runWriters(store) {
  const run = { acknowledged: [], kills: 0, pauses: 0 };
  const children = new Set();
  let ended = false;
  onTestFinished(() => {
    ended = true;
    for (const child of children) child.kill("SIGKILL");
  });

  // Only writers that are at work are struck: a blow during start-up would prove nothing.
  const atWork = new Set();
  let blows = 0;
  async function strike() {
    await sleep(Math.random() * 10);
    const victim = [...atWork][Math.floor(Math.random() * atWork.size)];
    if (!atWork.delete(victim)) return;
    if (++blows % 3 === 0) return victim.kill("SIGKILL");
    if (victim.kill("SIGSTOP")) run.pauses++;
    await sleep(Math.random() * MAX_PAUSE_MS);
    victim.kill("SIGCONT");
  }

  async function keepWriting(agent) {
    for (let life = 0, left = UPDATES; left > 0 && !ended; life++) {
      const job = JSON.stringify({ store, agent, life, updates: left });
      const child = spawn(process.execPath, [WRITER, job], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      children.add(child);
      createInterface(child.stdout).on("line", (update) => {
        run.acknowledged.push(update);
        left--;
        atWork.add(child);
        if (Math.random() < BLOW_CHANCE) void strike();
      });
      const [code, signal] = await once(child, "close");
      atWork.delete(child);
      if (signal === "SIGKILL") run.kills++;
      else expect(code, `${agent} failed`).toBe(0);
    }
  }

  await Promise.all(
    Array.from({ length: PROCESSES }, (_, index) => keepWriting(`writer-${index}`)),
  );
  return run;
}

describe.each(["file", SQLITE_DRIVER, "pg", "node-redis", "ioredis"])("%s", (driver) => {
  test.skipIf(lacksServer(driver))(
    `${PROCESSES} writers, killed and paused at random, lose and double none of ${UPDATES} updates each`,
    { timeout: UPDATES * 5_000 },
    async () => {
      const store = newStore(driver);
      const { acknowledged, kills, pauses } = await runWriters(store);
      const unacknowledged = await audit((await open(store)).storage, "shared", acknowledged);
      console.log(driver, { acknowledged: acknowledged.length, unacknowledged, kills, pauses });
      expect(acknowledged.length).toBeGreaterThanOrEqual(PROCESSES * UPDATES);
      // A kill can fall between a commit and its acknowledgement, once.
      expect(unacknowledged).toBeLessThanOrEqual(kills);
      expect(Math.min(kills, pauses)).toBeGreaterThan(0);
    },
  );
});
