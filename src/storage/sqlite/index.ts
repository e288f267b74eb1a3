/**
 * Minds in an SQLite database, on one machine.
 * @module conatus/storage/sqlite
 */
export { type SqliteDatabase, type SqliteStatement, sqliteStorage } from "./sqlite-storage.js";
