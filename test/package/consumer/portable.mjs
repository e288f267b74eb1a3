// The main loop on the root entry alone, for runtimes that have no file system.
import { createMind } from "conatus";

export async function loop() {
  let done = false;
  const mind = createMind({
    verifiers: { work: () => done },
    config: { timeZone: "Asia/Shanghai" },
  });
  const { status } = await mind.beat();
  const { id } = await mind.gate.open({
    title: "Work",
    accepts: [{ kind: "custom", verifier: "work" }],
  });
  const claim = async () => (await mind.complete(id, { evidence: { kind: "custom" } })).ok;
  const early = await claim();
  done = true;
  const denied = await mind.beforeTool({
    tool: "bash",
    input: { command: "rm -rf /" },
    cwd: "/app",
  });
  return [status, early, await claim(), denied.ok].join();
}
