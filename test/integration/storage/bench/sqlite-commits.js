// Commits a second with a 10 KB state: sqliteStorage beside LangGraph's SqliteSaver.
//   node bench/sqlite-commits.js
// Both get a new better-sqlite3 file in WAL mode with the same `synchronous`, and both pay for
// turning the state into JSON. The work differs: SqliteSaver keeps every state, while sqliteStorage
// checks the version, replaces the state and appends a ledger record.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { emptyCheckpoint } from "@langchain/langgraph-checkpoint";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import Database from "better-sqlite3";
import { sqliteStorage } from "../../../../dist/storage/sqlite/index.js";
import { inScratchFolder, median, stateAt, timeMs } from "./measure.js";

const ROUNDS = 7;
const WARM_UP = 200;
const COMMITS = { NORMAL: 4_000, FULL: 1_000 };
const states = Array.from({ length: 97 }, (_, step) => stateAt(step));

/** Each takes a database and gives the function that commits a step. */
const WRITERS = {
  conatus(db) {
    const storage = sqliteStorage(db);
    return async (step, state) => {
      const outcome = await storage.commit("mind", {
        expectedVersion: step,
        commitId: randomUUID(),
        state: JSON.stringify(state),
        entries: [JSON.stringify({ at: Date.now(), type: "step.taken", step })],
      });
      if (outcome !== "committed") throw new Error(`Step ${step} was refused.`);
    };
  },
  langgraph(db) {
    const saver = new SqliteSaver(db);
    let config = { configurable: { thread_id: "mind", checkpoint_ns: "" } };
    return async (step, state) => {
      const checkpoint = { ...emptyCheckpoint(), channel_values: { state } };
      config = await saver.put(config, checkpoint, { source: "loop", step, parents: {} });
    };
  },
};

const commitsPerSecond = (writer, synchronous) =>
  inScratchFolder(async (folder) => {
    const db = new Database(join(folder, "bench.db"));
    db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = ${synchronous}`);
    const commit = WRITERS[writer](db);
    let step = 0;
    const take = async (count) => {
      for (const end = step + count; step < end; step++)
        await commit(step, states[step % states.length]);
    };
    await take(WARM_UP);
    const elapsedMs = await timeMs(() => take(COMMITS[synchronous]));
    db.close();
    return (COMMITS[synchronous] * 1000) / elapsedMs;
  });

const rows = {};
for (const synchronous of Object.keys(COMMITS)) {
  const rates = { conatus: [], langgraph: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const order = round % 2 ? ["langgraph", "conatus"] : ["conatus", "langgraph"];
    for (const writer of order) rates[writer].push(await commitsPerSecond(writer, synchronous));
  }
  const ratios = rates.conatus.map((rate, round) => rate / rates.langgraph[round]);
  rows[synchronous] = {
    sqliteStorage: Math.round(median(rates.conatus)),
    SqliteSaver: Math.round(median(rates.langgraph)),
    ratio: Number(median(ratios).toFixed(2)),
    range: `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
  };
}
console.log(
  `Commits a second, state of ${JSON.stringify(states[0]).length} bytes, median of ${ROUNDS} rounds`,
);
console.table(rows);
