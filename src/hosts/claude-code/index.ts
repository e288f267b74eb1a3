/**
 * Claude Code's hooks, and the Claude Agent SDK.
 * @module conatus/hosts/claude-code
 */
export type { McpToolResult } from "../mcp/call-tool.js";
export type { HostOptions } from "../common/options.js";
export { claudeHooks, claudeTools, type ClaudeHooks, type ClaudeTool } from "./agent-sdk.js";
export { answerHook, type ClaudeHookOptions } from "./answer.js";
export type { HookAnswer, HookEventName } from "./event.js";
