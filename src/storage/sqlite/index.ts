export { type SqliteDatabase, type SqliteStatement, sqliteStorage } from "./sqlite-storage.js";
