// The main loop on a real folder, with the package's entry points handed in by import or require.
const assert = require("node:assert/strict");
const { mkdtempSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

module.exports = async function loop({ ConatusError }, { openMind }) {
  const folder = mkdtempSync("workspace-");
  const [action] = (await openMind(folder).beat()).actions;
  const proof = { evidence: { kind: "file_created", path: "work.md" } };
  assert.equal((await openMind(folder).complete(action.id, proof)).code, "file_missing");
  writeFileSync(join(folder, "work.md"), "The work.");
  assert.deepEqual(await openMind(folder).complete(action.id, proof), { ok: true });
  assert.equal((await openMind(folder).status()).execution.highTrust, 1);
  const call = { tool: "bash", input: { command: "rm *.md" } };
  assert.equal((await openMind(folder).beforeTool(call)).ok, false);
  assert.throws(() => openMind(folder, { config: { nedes: {} } }), ConatusError);
};
