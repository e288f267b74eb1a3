import * as z from "zod";
import { ConatusError, messageOf } from "../core/error.js";
import { describeIssues } from "../core/validate.js";
import { storedSlicesSchema, type MindState } from "../mind/state.js";

/**
 * The format of the state that this release writes. Any change to a slice's shape, even a new field,
 * needs a new number, a migration here and a fixture: an older release must not drop what it cannot read.
 */
const FORMAT = 1;

const envelopeSchema = z.object({ format: z.int().min(1) });

export function encodeState(state: MindState): string {
  return JSON.stringify({ format: FORMAT, ...state });
}

/** `place` names the mind and version, for the error. Slices that the text lacks come from `fresh`. */
export function decodeState(text: string, fresh: MindState, place: string): MindState {
  const corrupt = (detail: string, cause: unknown) =>
    new ConatusError(
      "corrupt_store",
      `The stored state of ${place} is damaged: ${detail}.`,
      "Restore the store from a backup, or move it away to start a new mind. Nothing was changed.",
      { cause },
    );
  const check = <Value>(schema: z.ZodType<Value>, value: unknown): Value => {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    throw corrupt(describeIssues(parsed.error).join("; "), parsed.error);
  };

  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (cause) {
    throw corrupt(messageOf(cause), cause);
  }
  const { format } = check(envelopeSchema, document);
  if (format > FORMAT) {
    throw new ConatusError(
      "newer_format",
      `The stored state of ${place} has format ${format}, and this release of conatus reads up to ${FORMAT}.`,
      "Upgrade conatus. Nothing was changed.",
    );
  }
  return { ...fresh, ...check(storedSlicesSchema, document) };
}
