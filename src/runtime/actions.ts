import * as z from "zod";
import { refuse, type Outcome } from "../core/outcome.js";
import type { Scope } from "../core/scope.js";
import { describeIssues, parseInput } from "../core/validate.js";
import type { Completion } from "../execution-gate/complete.js";
import { evidenceSchema, type Evidence } from "../execution-gate/evidence.js";
import type { BeatOutput } from "../heartbeat-fsm/output.js";
import { beat, type Beat } from "../mind/beat.js";
import { defer } from "../mind/close-action.js";
import { complete, withHostsWord } from "../mind/complete.js";
import { finishFollowUp, isFollowUpId, refuseToDefer } from "../mind/follow-ups.js";
import { urgentSchema } from "../mind/urgent.js";
import { refreshLessons } from "./lessons.js";
import { observe, takeSnapshot } from "./observe.js";
import type { Runtime } from "./runtime.js";
import { observeNeeds } from "./scans.js";

/** What `complete` is given. */
export interface Submission {
  /** The proof. Only an urgent item needs none. */
  readonly evidence?: Evidence;
  /** The account of what was made, which goal work must give. */
  readonly output?: BeatOutput;
}

const beatSchema = z.strictObject({ urgent: urgentSchema.default([]) });
const submissionSchema = z.strictObject({
  evidence: z.unknown().optional(),
  output: z.unknown().optional(),
});
const namesSubtask = z.object({ subtaskDone: z.string() });

export async function runBeat(runtime: Runtime, scope: Scope, input: unknown): Promise<Beat> {
  const { urgent } = input === undefined ? { urgent: [] } : parseInput(beatSchema, input, "beat");
  await runtime.runEffects((effect) => effect.refreshGoals?.());
  await refreshLessons(runtime);
  const observed = await observeNeeds(runtime, scope, urgent);
  const snapshot = await takeSnapshot(runtime, runtime.settings.namedFiles);
  return runtime.store.update((step) => beat(step, { scope, urgent, snapshot, observed }));
}

/** Evidence usually comes from a model, so a bad shape is refused and not thrown. */
function refuseShape(error: z.ZodError, root?: string) {
  const example = '{ "evidence": { "kind": "file_created", "path": "notes/result.md" } }';
  return refuse(
    "evidence_invalid",
    `${describeIssues(error, root).join("; ")}. The shape is ${example}.`,
  );
}

/** A model held to a strict schema writes `null` for each field that it leaves out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input ?? undefined;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

/** Checks the shape of evidence and looks at what it points to. */
export async function prepareCompletion(
  runtime: Runtime,
  scope: string,
  id: string,
  input: unknown,
): Promise<Outcome<Completion>> {
  const { data: evidence, error } = evidenceSchema.optional().safeParse(withoutNulls(input));
  if (error) return refuseShape(error, "evidence");
  return { ok: true, id, scope, evidence, observed: await observe(runtime, id, scope, evidence) };
}

/** `by` matters for the actions that only the host's word closes. */
export async function submit(
  runtime: Runtime,
  scope: string,
  id: string,
  input: unknown,
  by: "host" | "model",
): Promise<Outcome> {
  parseInput(z.string(), id, "complete");
  if (isFollowUpId(id) && runtime.settings.modules.includes("needs-engine")) {
    return runtime.store.update((step) => finishFollowUp(step, id));
  }
  const { data: submission, error } = submissionSchema.safeParse(input ?? {});
  if (error) return refuseShape(error);
  // The subtask may have been written into the goals file since the beat read it.
  if (namesSubtask.safeParse(submission.output).success) {
    await runtime.runEffects((effect) => effect.refreshGoals?.());
  }
  const completion = await prepareCompletion(runtime, scope, id, submission.evidence);
  if (!completion.ok) return completion;
  return runtime.store.update((step) =>
    complete(step, by === "host" ? withHostsWord(step, completion) : completion, submission.output),
  );
}

export async function putOff(
  runtime: Runtime,
  scope: string,
  id: string,
  reason: unknown,
): Promise<Outcome> {
  parseInput(z.string(), id, "defer");
  return runtime.store.update(
    (step) =>
      refuseToDefer(step, id) ??
      defer(step, { id, scope, reason: typeof reason === "string" ? reason : "" }),
  );
}
