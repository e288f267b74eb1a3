import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { codeOf, ConatusError, messageOf } from "../core/error.js";

/** The most that is read of any file that people edit. */
export const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Told by the byte order mark or, without one, by where the zero bytes of UTF-16 fall. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes[0] && bytes[1] === 0) return "utf-16le";
  return bytes[0] === 0 && bytes[1] ? "utf-16be" : "utf-8";
}

/** A regular file's bytes, or `undefined` if there is none. Throws `unreadable_file` otherwise. */
export async function readBytes(path: string): Promise<Uint8Array | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MAX_TEXT_BYTES) throw new Error("it is larger than 4 MiB");
    return await readFile(path);
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return undefined;
    const fix = "Make it a readable text file of at most 4 MiB, or move it away.";
    throw new ConatusError("unreadable_file", `Cannot read ${path}: ${messageOf(cause)}.`, fix, {
      cause,
    });
  }
}

/** Text as editors save it: UTF-8 or UTF-16, with the byte order mark dropped. */
export function decodeText(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (cause) {
    const problem = `${path} is neither UTF-8 nor UTF-16.`;
    throw new ConatusError("unreadable_file", problem, "Save it as UTF-8.", { cause });
  }
}

export async function readText(path: string): Promise<string | undefined> {
  const bytes = await readBytes(path);
  return bytes && decodeText(bytes, path);
}

/** Replaces a file in one step, so that a reader or a crash never leaves half of it. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, content, { flag: "wx" });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}
