// The conformance suite on bun:sqlite, with no test runner: bun bun-sqlite.js
import { Database } from "bun:sqlite";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkStorage } from "../../../src/testing/conformance/check-storage.js";
import { connect } from "./drivers.js";

// For builds of Bun that load SQLite at run time and cannot find it, such as conda-forge's.
if (process.env.SQLITE_LIBRARY) Database.setCustomSQLite(process.env.SQLITE_LIBRARY);

const folder = mkdtempSync(join(tmpdir(), "conatus-bun-"));
try {
  const store = { driver: "bun:sqlite", path: join(folder, "minds.db") };
  const { client } = await connect(store);
  const { passed } = await checkStorage({
    open: async () => (await connect(store)).storage,
    damage: (id) => client.prepare("DELETE FROM conatus_minds WHERE id = ?").run(id),
  });
  console.log(`bun:sqlite passed ${passed.length} checks.`);
} finally {
  rmSync(folder, { recursive: true });
}
