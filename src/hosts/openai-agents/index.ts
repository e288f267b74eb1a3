/**
 * The adapter for the OpenAI Agents SDK.
 * @module conatus/hosts/openai-agents
 */
export type { HostOptions } from "../common/options.js";
export type { RunEnd, UserMessage } from "../common/rounds.js";
export { observed } from "./function-tools.js";
export { untilDone, type OpenAiResult } from "./until-done.js";
export { withMind, type OpenAiAgent } from "./with-mind.js";
