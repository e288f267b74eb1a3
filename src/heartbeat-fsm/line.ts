import { oneLine, truncate } from "../core/text.js";
import { LIMITS } from "./limits.js";

/** Users' text as the state keeps it: on one line, and cut to length. */
export function line(text: string, limit: number = LIMITS.lineChars): string {
  return truncate(oneLine(text), limit);
}
