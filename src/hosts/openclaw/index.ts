/**
 * An OpenClaw plugin.
 * @module conatus/hosts/openclaw
 */
export { openclawPlugin, type OpenClawOptions, type OpenClawPlugin } from "./plugin.js";
