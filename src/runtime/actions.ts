import * as z from "zod";
import { refuse, type Outcome } from "../core/outcome.js";
import { describeIssues, parseInput } from "../core/validate.js";
import { evidenceSchema, type Evidence } from "../execution-gate/evidence.js";
import { beat, type Beat } from "../mind/beat.js";
import { defer } from "../mind/close-action.js";
import { complete } from "../mind/complete.js";
import { urgentSchema } from "../mind/urgent.js";
import { observe, takeSnapshot } from "./observe.js";
import type { Runtime } from "./runtime.js";
import { observeNeeds } from "./scans.js";

/** What `complete` is given. */
export interface Submission {
  /** The proof. Only an urgent item needs none. */
  readonly evidence?: Evidence;
}

const beatSchema = z.strictObject({ urgent: urgentSchema.default([]) });
const submissionSchema = z.strictObject({ evidence: evidenceSchema.optional() });

export async function runBeat(runtime: Runtime, scope: string, input: unknown): Promise<Beat> {
  const { urgent } = input === undefined ? { urgent: [] } : parseInput(beatSchema, input, "beat");
  await runtime.runEffects((effect) => effect.beforeBeat?.());
  const observed = await observeNeeds(runtime, scope);
  const snapshot = await takeSnapshot(runtime, runtime.settings.namedFiles);
  return runtime.store.update((step) => beat(step, { scope, urgent, snapshot, observed }));
}

/** `by` matters for urgent items, which only the host's word closes. */
export async function submit(
  runtime: Runtime,
  scope: string,
  id: string,
  input: unknown,
  by: "host" | "model",
): Promise<Outcome> {
  parseInput(z.string(), id, "complete");
  // Evidence usually comes from a model, so a bad shape is refused and not thrown.
  const parsed = submissionSchema.safeParse(input ?? {});
  if (!parsed.success) {
    const example = '{ "evidence": { "kind": "file_created", "path": "notes/result.md" } }';
    return refuse(
      "evidence_invalid",
      `${describeIssues(parsed.error).join("; ")}. The shape is ${example}.`,
    );
  }
  const { evidence } = parsed.data;
  const observed = await observe(runtime, id, scope, evidence);
  return runtime.store.update((step) => {
    const vouched =
      by === "host" &&
      step.state.gate.actions.some((action) => action.id === id && action.source === "urgent");
    return complete(step, {
      id,
      scope,
      ...parsed.data,
      observed: vouched ? { marked: "high" } : observed,
    });
  });
}

export async function putOff(
  runtime: Runtime,
  scope: string,
  id: string,
  reason: unknown,
): Promise<Outcome> {
  parseInput(z.string(), id, "defer");
  return runtime.store.update((step) =>
    defer(step, { id, scope, reason: typeof reason === "string" ? reason : "" }),
  );
}
