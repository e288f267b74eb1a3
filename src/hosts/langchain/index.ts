/**
 * The adapter for LangChain's `createAgent`.
 * @module conatus/hosts/langchain
 */
export type { HostOptions } from "../common/options.js";
export { mindMiddleware, type LangChain, type MindMiddleware } from "./middleware.js";
