// Updates through the runtime, each with a name that its ledger entry gives away.
import assert from "node:assert/strict";

export async function openTask(mind, title) {
  const opened = await mind.gate.open({ title, accepts: ["self_report"] });
  assert.ok(opened.ok, opened.reason);
  return { id: opened.id, update: `opened ${title}` };
}

export async function cancelTask(mind, id) {
  const cancelled = await mind.gate.cancel(id);
  assert.ok(cancelled.ok, cancelled.reason);
  return `cancelled ${id}`;
}

/**
 * Asserts that every acknowledged update is in the ledger, that no update is there twice, that the
 * ledger has no gap, and that the state has seen just what the ledger has. Returns how many
 * updates were stored and never acknowledged.
 */
export async function audit(storage, id, acknowledged) {
  const { version, state } = await storage.load(id);
  const records = await storage.readLedger(id, { afterVersion: 0, limit: version + 10 });
  assert.deepEqual(
    records.map((record) => record.version),
    Array.from({ length: version }, (_, index) => index + 1),
  );

  const entries = records.flatMap((record) => record.entries.map((entry) => JSON.parse(entry)));
  const ofType = (type) => entries.filter((entry) => entry.type === type);
  const stored = [
    ...ofType("action.proposed").map((entry) => `opened ${entry.title}`),
    ...ofType("action.cancelled").map((entry) => `cancelled ${entry.id}`),
  ];
  const distinct = new Set(stored);
  assert.equal(distinct.size, stored.length, "an update was applied twice");
  assert.deepEqual(
    acknowledged.filter((update) => !distinct.has(update)),
    [],
    "updates were lost",
  );
  assert.equal(stored.length, version);
  assert.equal(JSON.parse(state).gate.opened, ofType("action.proposed").length);
  return stored.length - acknowledged.length;
}
