// The parent. All that it knows is in the folder, so a new process carries on where the last one died.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openMind } from "conatus/node";

const [folder, run] = process.argv.slice(2);
const mind = openMind(folder);
const say = (text) => console.log(`${run} parent`.padEnd(15) + text);

async function sendOut(request) {
  const spawned = await mind.subagents.spawn(request);
  if (!spawned.ok) throw new Error(spawned.reason);
  say(`sends out the ${spawned.id}`);
  // A real host gives `spawned.prompt` to the child's model. Detached, the child outlives its parent.
  return fork(new URL("child.js", import.meta.url), [folder, spawned.id], { detached: true });
}

if (run === "first") {
  const [crawler] = await Promise.all([
    // Lost after three missed pings: seconds here, and a quarter of an hour by default.
    sendOut({ id: "crawler", task: "Crawl the wiki", pingIntervalMs: 1500 }),
    sendOut({ id: "planner", task: "Plan the rollout" }),
    sendOut({ id: "builder", task: "Build the site" }),
    sendOut({
      id: "writer",
      task: "Write the release notes",
      accepts: [{ kind: "file_created", path: "notes/release.md" }],
    }),
  ]);
  await once(crawler, "message");
  crawler.kill("SIGKILL");
  say("kills the crawler");
}

/** Keyed by the item's id, since an item comes again if its parent dies before acknowledging it. */
function keep(item) {
  const file = join(folder, "handled", `${item.id}.json`);
  if (existsSync(file)) return say(`sees the ${item.agent}'s result again, and skips it`);
  writeFileSync(file, JSON.stringify(item));
  say(`hears from the ${item.agent}: ${item.kind}. ${item.summary}`);
}

for (let items; (items = await mind.subagents.wait()).length > 0;) {
  for (const item of items) {
    if (item.kind === "blocker") {
      say(`answers the ${item.agent}, which asks: ${item.summary}`);
      await mind.subagents.answer(item.id, "eu-west");
    } else if (item.kind !== "progress") {
      keep(item);
      if (run === "first") {
        say("crashes before it can acknowledge that");
        process.exit(1);
      }
    }
    await mind.subagents.acknowledge(item.id);
  }
}
