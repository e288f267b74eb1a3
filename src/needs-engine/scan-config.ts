import * as z from "zod";
import { dictionary, text } from "../core/schemas.js";
import { HOUR_MS, SECOND_MS } from "../core/time.js";

/** The owner's consent that a scanner may show the agent's notes to a model. */
export interface ScanApproval {
  /** Who approved it. */
  readonly approvedBy: string;
  /** Where its credential comes from, such as the name of a variable. Never the credential. */
  readonly credentialSource: string;
}

/** How a mind looks at its workspace before a cycle. */
export interface ScanConfig {
  /** Whether any scanner runs. Default `true`. */
  readonly enabled: boolean;
  /** The folder of the daily notes, each named `YYYY-MM-DD.md`. Default `"memory"`. */
  readonly notesDir: string;
  /** How long a scanner may take. Default 20 seconds. */
  readonly timeoutMs: number;
  /** One for each scanner that asks a model, by its name. Default none. */
  readonly approvals: Readonly<Record<string, ScanApproval>>;
}

export const scanConfigSchema = z.strictObject({
  enabled: z.boolean().default(true),
  notesDir: text(4096).default("memory"),
  timeoutMs: z
    .number()
    .positive()
    .max(HOUR_MS)
    .default(20 * SECOND_MS),
  approvals: dictionary(
    z.strictObject({ approvedBy: text(200), credentialSource: text(200) }),
  ).prefault({}),
});
