// What the examples of the agent frameworks share: a mind with one task, a shell that runs nothing,
// and the lines of a scripted model. `npm ci --prefix test/integration/hosts` installs the frameworks.
import { createTestMind } from "conatus/testing";

const { mind: whole, workspace } = createTestMind();
export const mind = whole.as({ session: "chat" });
const task = await mind.gate.open({ title: "Write the report", accepts: ["file_created"] });

mind.on("stop.refused", () => console.log("sent back: no proof yet"));
mind.on("action.completed", () => console.log("proved"));

export async function shell({ command }) {
  console.log(`ran: ${command}`);
  if (command === "make report") workspace.write("report.md", "All is well.");
  return { exitCode: 0 };
}

const evidence = { kind: "file_created", path: "report.md" };
export const script = [
  { id: "1", name: "bash", args: { command: "rm -rf logs/*" } }, // denied, so never "ran"
  { text: "Done." },
  { id: "2", name: "bash", args: { command: "make report" } },
  { id: "3", name: "conatus_complete", args: { id: task.id, evidence } },
  { text: "The report is written." },
];
