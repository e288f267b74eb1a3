// A shell tool that runs nothing. It notes each command, and fails at pnpm.
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const shell = ({ workspaceDir }) => ({
  name: "shell",
  label: "shell",
  description: "Runs a command.",
  parameters: { type: "object", properties: { command: { type: "string" } } },
  async execute(_, { command }) {
    appendFileSync(join(workspaceDir, "../commands.txt"), `${command}\n`);
    if (command.startsWith("pnpm")) throw new Error("error: unknown option '--fast'");
    return { content: [{ type: "text", text: "done" }], details: { exitCode: 0 } };
  },
});

export default { id: "recorder", register: (api) => api.registerTool(shell, { name: "shell" }) };
