import { createHash } from "node:crypto";
import type { Encoding } from "../text-file.js";

/** Awaited before the library puts `content` in a file that is not one of its marked views. */
export type BeforeWrite = (path: string, content: Uint8Array) => Promise<void>;

export function encodeText(text: string, encoding: Encoding): Buffer {
  const bytes = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** The hash that a file workspace gives a file of these bytes. */
export function hashOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}
