import * as z from "zod";
import type { Outcome } from "../core/outcome.js";
import { idSchema } from "../core/schemas.js";
import { parseInput } from "../core/validate.js";
import type { Trust } from "../execution-gate/action.js";
import { markSatisfied } from "../mind/complete.js";
import { needsStatus, type NeedStatus } from "../needs-engine/status.js";
import type { Runtime } from "./runtime.js";

/** `mind.needs`. */
export interface Needs {
  /** Every need as it stands now. */
  list(): Promise<NeedStatus[]>;
  /**
   * Says that a need was met. If it has an open action, this proves it, and that action's impact is
   * credited. If not, the need gains `impact` (default 1). Pass `trust: "low"` when you only pass on
   * the model's word: that proves only an action which lists `self_report`. Throws `unknown_need`.
   */
  markSatisfied(
    need: string,
    options?: { readonly impact?: number; readonly trust?: Trust; readonly note?: string },
  ): Promise<Outcome>;
}

const markSchema = z.strictObject({
  need: idSchema,
  impact: z.number().min(0).max(3).default(1),
  trust: z.enum(["high", "low"]).default("high"),
  note: z.string().max(2000).optional(),
});

export function needsOf({ store }: Runtime): Needs {
  return {
    async list() {
      const step = await store.read();
      step.require("needs-engine");
      return needsStatus(step.state.needs, step.context("needs"));
    },
    async markSatisfied(need, options) {
      const mark = parseInput(markSchema, { ...options, need }, "needs.markSatisfied");
      return store.update((step) => markSatisfied(step, mark));
    },
  };
}
