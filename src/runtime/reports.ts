import { ConatusError } from "../core/error.js";
import type { Outcome } from "../core/outcome.js";
import { scopeKey } from "../core/scope.js";
import { complete } from "../mind/complete.js";
import type { Step } from "../mind/step.js";
import type { Receipt } from "../subagent-protocol/receipt.js";
import { proofNeeded, receiveReport } from "../subagent-protocol/receive.js";
import { prepareClaim } from "./actions.js";
import { decodeEntry } from "./ledger.js";
import type { Runtime } from "./runtime.js";

/** If a report would complete a child that owes proof: looks at the evidence, and returns the flow that judges it. */
async function prepareProof(runtime: Runtime, report: unknown, from: string | undefined) {
  const seen = await runtime.store.read();
  seen.require("subagent-protocol");
  const needed = proofNeeded(seen.state.subagents, { report, from }, seen.context("subagents"));
  const child =
    needed && seen.state.subagents.agents.find(({ gateTask }) => gateTask === needed.task);
  if (!needed || !child) return undefined;
  const claim = await prepareClaim(
    runtime,
    scopeKey({ agent: child.id }),
    needed.task,
    needed.evidence,
  );
  return (step: Step) => (claim.ok ? complete(step, claim) : claim);
}

/** Takes a report in the wire format. `from` is its sender, where the host knows. */
export async function takeReport(
  runtime: Runtime,
  report: unknown,
  from: string | undefined,
): Promise<Outcome<Receipt>> {
  const prove = await prepareProof(runtime, report, from);
  return runtime.store.update((step) => {
    const stillNeeded = proofNeeded(
      step.state.subagents,
      { report, from },
      step.context("subagents"),
    );
    const proof = stillNeeded && prove?.(step);
    return step.run("subagents", receiveReport, {
      report,
      from,
      proof,
      ledgerVersion: step.version,
    });
  });
}

/** A body that was too large for the state, from the ledger record that it was committed with. */
export async function readBody(
  runtime: Runtime,
  item: string,
  version: number,
  field: "payload" | "answer",
): Promise<unknown> {
  const [record] = await runtime.storage.readLedger(version - 1, 1);
  const entries = record?.entries.map((text, index) => decodeEntry(text, version, index));
  const entry = entries?.find((event) => event.item === item && field in event);
  if (entry) return entry[field];
  throw new ConatusError(
    "corrupt_store",
    `The ledger has no body for ${item} at version ${version}.`,
    "Restore the store from a backup.",
  );
}
