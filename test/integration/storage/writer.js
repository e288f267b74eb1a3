// One of the processes that chaos.test.ts kills and pauses. It prints each acknowledged update.
import { writeSync } from "node:fs";
import { createMind } from "../../../dist/index.js";
import { connect } from "./drivers.js";
import { cancelTask, openTask } from "./updates.js";

const { store, agent, life, updates } = JSON.parse(process.argv[2]);
const { storage, close } = await connect(store);
const mind = createMind({ id: "shared", storage }).as({ agent });
const acknowledge = (update) => writeSync(1, `${update}\n`);

// What an earlier life left open would in time fill the gate.
for (const { id } of await mind.gate.list()) acknowledge(await cancelTask(mind, id));
for (let done = 0; done < updates; done += 2) {
  const { id, update } = await openTask(mind, `${agent} life ${life} task ${done}`);
  acknowledge(update);
  acknowledge(await cancelTask(mind, id));
}
await close();
