/**
 * The adapter for the OpenAI Agents SDK.
 * @module conatus/hosts/openai-agents
 */
export type { HostOptions } from "../shared/options.js";
export type { RunEnd, UserMessage } from "../shared/rounds.js";
export { observed } from "./function-tools.js";
export { untilDone, type OpenAiResult } from "./until-done.js";
export { withMind, type OpenAiAgent } from "./with-mind.js";
