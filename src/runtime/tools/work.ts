import * as z from "zod";
import { scopeKey } from "../../core/scope.js";
import { OUTPUT_TYPES } from "../../heartbeat-fsm/output.js";
import { submit } from "../actions.js";
import { defineTool, say } from "./definition.js";

const actionId = () => z.string().describe("The action's id.");

/** One flat object, since providers differ on unions. The gate checks what each kind needs. */
export const evidenceInput = () =>
  z.strictObject({
    kind: z.enum(["file_created", "file_modified", "tool_succeeded", "custom", "self_report"]),
    path: z.string().optional().describe("For a file."),
    tool: z.string().optional().describe("For tool_succeeded."),
    verifier: z.string().optional().describe("For custom."),
    note: z.string().optional(),
  });

const outputInput = () =>
  z.strictObject({
    type: z.enum(OUTPUT_TYPES),
    summary: z.string(),
    learned: z.string().optional().describe("One line worth remembering."),
    baton: z.string().optional().describe('Where a later beat should carry on; "" clears it.'),
    subtaskDone: z.boolean().optional(),
    notice: z
      .strictObject({ level: z.enum(["routine", "valuable", "major"]), text: z.string() })
      .optional()
      .describe("Only if the owner should hear of this."),
    effort: z
      .strictObject({ searches: z.int().optional(), reads: z.int().optional() })
      .optional()
      .describe("For research."),
  });

export const beatTool = defineTool({
  name: "conatus_beat",
  description: "Ask what to do next. Call it only when asked to, or when woken with no task.",
  isFor: ({ isChild, uses }) => !isChild && (uses("needs-engine") || uses("heartbeat-fsm")),
  input: () => z.strictObject({}),
  run: async (_, { mind }) => say((await mind.beat()).briefing),
});

export const completeTool = defineTool({
  name: "conatus_complete",
  description: "Close an action that you have done, with the proof that it asks for.",
  isFor: ({ uses }) => uses("execution-gate"),
  input: ({ uses }) =>
    z.strictObject({
      id: actionId(),
      evidence: evidenceInput(),
      ...(uses("heartbeat-fsm") && {
        output: outputInput().optional().describe("Only for goal work."),
      }),
    }),
  async run({ id, ...submission }, { runtime, scope }) {
    const outcome = await submit(runtime, scopeKey(scope), id, submission, "model");
    return outcome.ok ? say(`${id} is complete.`) : outcome;
  },
});

export const deferTool = defineTool({
  name: "conatus_defer",
  description: "Put off an action that you cannot do now.",
  isFor: ({ uses }) => uses("execution-gate"),
  input: () => z.strictObject({ id: actionId(), reason: z.string() }),
  async run({ id, reason }, { mind }) {
    const outcome = await mind.defer(id, reason);
    return outcome.ok ? say(`${id} is deferred.`) : outcome;
  },
});
