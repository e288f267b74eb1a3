// What Claude Code, or the Agent SDK, sends to the hooks and gets back. No command here is run.
// With the SDK: query({ prompt, options: { hooks: claudeHooks(mind) } }).
import { createMind } from "conatus";
import { answerHook } from "conatus/hosts/claude-code";

const mind = createMind();
const event = {
  hook_event_name: "PreToolUse",
  session_id: "chat-1",
  cwd: "/project",
  tool_name: "Bash",
  tool_input: { command: "rm old.log" },
};

const denied = await answerHook(mind, event);
console.log(denied.hookSpecificOutput.permissionDecisionReason);

await mind.declare({ kind: "delete", targets: ["/project/old.log"] });
console.log("Once declared:", await answerHook(mind, event));
