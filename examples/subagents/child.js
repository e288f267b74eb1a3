// One child. A script stands in for its model; the calls to conatus are those of any host.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openMind } from "conatus/node";

const [folder, agent] = process.argv.slice(2);
const mind = openMind(folder).as({ agent });
const handle = await mind.subagents.attach();
const say = (text) => console.log(agent.padEnd(15) + text);

const tools = {
  read: ({ path }) => readFileSync(join(folder, path), "utf8"),
  write({ path, content }) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), content);
  },
};

async function callTool(tool, input) {
  const call = { tool, input };
  const allowed = await mind.beforeTool(call);
  if (!allowed.ok) return say(`is refused: ${allowed.reason}`);
  let result = { ok: true };
  try {
    tools[tool](input);
  } catch (error) {
    say(`fails to ${tool} ${input.path}`);
    result = { ok: false, error: `${error.code}: cannot ${tool} ${input.path}` };
  }
  await mind.afterTool(call, result);
}

const scripts = {
  async writer() {
    const path = "notes/release.md";
    const payload = { summary: "Wrote the notes", evidence: { kind: "file_created", path } };
    const tooSoon = await handle.report({ event: "complete", payload });
    say(`claims to be done, and is told: ${tooSoon.reason}`);

    await mind.claims.claim({ paths: ["notes"] });
    await callTool("write", { path, content: "# Release notes\n\nStart-up is faster.\n" });
    await handle.report({ event: "complete", payload });
  },

  async planner() {
    const { ok, answer, reason } = await handle.ask("Which region goes first?");
    if (!ok) return say(`gets no answer: ${reason}`);
    const payload = { summary: `Starts in ${answer}`, result: { region: answer } };
    await handle.report({ event: "complete", payload });
  },

  async builder() {
    for (const path of ["site.yml", "site.yaml", "site.json", "site.toml"]) {
      await callTool("read", { path });
    }
  },

  async crawler() {
    await mind.claims.claim({ paths: ["wiki"] });
    process.send("at work");
    await sleep(60_000, undefined, { signal: handle.signal });
  },
};

await scripts[agent]();
