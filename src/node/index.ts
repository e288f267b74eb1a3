/**
 * A mind on a real folder.
 * @module conatus/node
 */
export { fileWorkspace, type FileWorkspaceOptions } from "./file-workspace.js";
export { openMind, type OpenMindOptions } from "./open-mind.js";
