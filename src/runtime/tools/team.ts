import * as z from "zod";
import { MAIN_AGENT } from "../../core/scope.js";
import { oneLine } from "../../core/text.js";
import { SECOND_MS } from "../../core/time.js";
import type { Claim } from "../../subagent-protocol/state.js";
import {
  ABORT_REASONS,
  type BlockerPayload,
  type ReportContent,
} from "../../subagent-protocol/wire.js";
import { look } from "../reports.js";
import { handleOf } from "../subagent-handle.js";
import { defineTool, say } from "./definition.js";
import { evidenceInput } from "./work.js";

/** Well inside the minute after which MCP clients give a call up. */
const ANSWER_WAIT_MS = 30 * SECOND_MS;

const describeClaim = ({ path, owner, expiresAt }: Claim) =>
  oneLine(`- ${path}: ${owner}, until ${new Date(expiresAt).toISOString()}`);

export const claimsTool = defineTool({
  name: "conatus_claims",
  description:
    "When other agents share the workspace: claim paths before you write to them, release yours, or see the board.",
  isFor: ({ uses }) => uses("subagent-protocol"),
  input: () =>
    z.strictObject({
      action: z.enum(["claim", "release", "board"]),
      paths: z.array(z.string()).optional().describe("Files or folders."),
    }),
  async run({ action, paths = [] }, { mind: { claims } }) {
    const listed = (label: string, held: readonly Claim[]) =>
      say(`${label}:\n${held.map(describeClaim).join("\n") || "nothing"}`);
    if (action === "board") return listed("Claimed", (await claims.board()).claims);
    const outcome =
      action === "claim"
        ? await claims.claim({ paths })
        : await claims.release(paths.length > 0 ? { paths } : {});
    if (!outcome.ok) return outcome;
    return listed(action === "claim" ? "Claimed" : "Released", outcome.claims);
  },
});

const amount = () => z.number().optional();

export const reportTool = defineTool({
  name: "conatus_report",
  description: "Send a report to your parent. A blocker waits a while for the answer.",
  isFor: ({ isChild, uses }) => isChild && uses("subagent-protocol"),
  // Loose, since a child's prompt describes the whole wire format and all its payloads.
  input: () =>
    z.object({
      event: z.enum(["progress", "blocker", "complete", "abort"]),
      payload: z.looseObject({
        summary: z.string().optional(),
        finishedStage: z.string().optional().describe("For progress."),
        stalledMs: amount().describe("For progress."),
        expectedBlockMs: amount().describe("For progress."),
        evidence: evidenceInput().optional().describe("For complete, if proof was asked for."),
        forReview: z.array(z.string()).optional().describe("For complete."),
        reason: z.enum(ABORT_REASONS).optional().describe("For abort."),
      }),
    }),
  async run({ event, payload }, { runtime, scope, signal }) {
    // The ids come from the scope, so a child cannot speak for another. The protocol checks the rest.
    const handle = handleOf(runtime, scope.agent ?? MAIN_AGENT, await look(runtime));
    if (event !== "blocker") {
      const sent = await handle.report({ event, payload } as ReportContent);
      return sent.ok ? say(`Reported. Your status is ${sent.status}.`) : sent;
    }
    const patience = AbortSignal.timeout(ANSWER_WAIT_MS);
    const asked = await handle.ask(payload as BlockerPayload, {
      signal: signal ? AbortSignal.any([signal, patience]) : patience,
    });
    return asked.ok ? say(`Your parent answers: ${asked.answer}`) : asked;
  },
});
