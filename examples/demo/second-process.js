import { openMind } from "conatus/node";
import { askGuard, readTool, say, verdict, work, write } from "./scripted-agent.js";

const mind = openMind(".");

const { trust } = await mind.continuity.boot();
const beat = await mind.beat();
say(
  "continuity",
  `boots with ${trust} trust in its notes; the beat is ${beat.status} by ${beat.actions.map(({ id }) => id).join(", ")}`,
);

const { advice } = await readTool(mind, "specs/import.md");
say("reflector", `makes the old mistake, and is told: ${/^Fix: (.*)/m.exec(advice)[1]}`);

const [{ id: agent }] = await mind.subagents.list();
const child = mind.as({ agent });
say("subagents", `${agent} tries git push: ${(await askGuard(child, "git push")).code}`);
const payload = {
  summary: "Three formats",
  evidence: write("notes/formats.md", "HTML, JSON, CSV\n"),
};
await (await child.subagents.attach()).report({ event: "complete", payload });
const [result] = await mind.subagents.inbox();
await mind.subagents.acknowledge(result.id);
say(
  "subagents",
  `${agent} reports "${result.summary}", ${result.proven ? "with" : "without"} proof`,
);

for (const action of beat.actions) await work(mind, action);
const { execution, goals, needs } = await mind.status();
say(
  "needs",
  needs
    .slice(0, 3)
    .map(({ id, satisfaction }) => `${id} ${satisfaction.toFixed(1)}`)
    .join(", ") + ", each up from 2.0",
);
say(
  "goals",
  `${goals[0].id} has been served ${goals[0].served} time; memory/PULSE.md keeps the record`,
);
say(
  "gate",
  `${execution.highTrust} of ${execution.closed} actions proved; tries to stop; ${verdict(await mind.beforeStop())}`,
);
