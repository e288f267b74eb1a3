/**
 * Minds in a folder, shared by the processes of one machine.
 * @module conatus/storage/file
 */
export { fileStorage } from "./file-storage.js";
