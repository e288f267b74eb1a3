// An agent whose clock is behind by its argument. It proves one action, and stalls in the next.
import { openMind } from "conatus/node";
import { writeFileSync } from "node:fs";

const mind = openMind(".", { clock: () => Date.now() - Number(process.argv[2]) });
await mind.continuity.boot();
const { actions } = await mind.beat({ urgent: [{ title: "List the backups" }] });
await mind.complete(actions[0].id);
await mind.beat({ urgent: [{ title: "Restore the backup" }] });
// File times can lag the clock by a tick.
await new Promise((resolve) => setTimeout(resolve, 30));
writeFileSync("half.md", "Half of the work.");
console.log("working");
setInterval(() => {}, 1000);
