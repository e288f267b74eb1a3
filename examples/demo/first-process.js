import { openMind } from "conatus/node";
import { askGuard, readTool, say, verdict, work, write } from "./scripted-agent.js";

write("memory/GOALS.md", "## G1: Ship the reading-list app\n\n- [ ] Import bookmarks\n");
const mind = openMind(".");

const { actions } = await mind.beat();
for (const { id, source, need, goal, title } of actions)
  say(`${source}s`, `[${id}] ${need ?? goal}: ${title}`);

const first = actions.find(({ need }) => need);
const claim = { evidence: { kind: "file_created", path: `notes/${first.id}.md` } };
say("gate", `claims ${first.id} undone; ${verdict(await mind.complete(first.id, claim))}`);
say("gate", `does the work and claims again; ${verdict(await work(mind, first))}`);

say("guard", `rm -rf notes/*     ${(await askGuard(mind, "rm -rf notes/*")).code}`);
const undeclared = await askGuard(mind, "rm notes/old.md");
await mind.declare(undeclared.declarations[0]);
say(
  "guard",
  `rm notes/old.md    ${undeclared.code}; once declared, ${verdict(await askGuard(mind, "rm notes/old.md"))}`,
);

await readTool(mind, "docs/plan.md");
await readTool(mind, "plans/q3.md");
const [lesson] = await mind.lessons.search("");
say("reflector", `reads a missing file twice; learns .agents/skills/${lesson.id}`);

const child = await mind.subagents.spawn({
  task: "List the export formats",
  accepts: ["file_created"],
});
say("subagents", `sends out ${child.id}, which must prove its result`);
say("gate", `tries to stop; ${verdict(await mind.beforeStop())}`);
await mind.continuity.freeze({ notes: "The bookmark import comes next." });
