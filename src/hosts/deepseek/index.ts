/**
 * The adapter for the DeepSeek harness.
 * @module conatus/hosts/deepseek
 */
export type { HostOptions } from "../common/options.js";
export { mindPlugin, type MindPlugin } from "./plugin.js";
