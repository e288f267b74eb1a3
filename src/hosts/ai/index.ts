/**
 * The adapter for the Vercel AI SDK, versions 6 and 7.
 * @module conatus/hosts/ai
 */
export type { HostOptions } from "../common/options.js";
export type { RunEnd, UserMessage } from "../common/rounds.js";
export { untilDone, type AiResult, type AiStep } from "./until-done.js";
export { withMind } from "./with-mind.js";
