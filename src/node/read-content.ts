import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { VIEW_MARKER } from "./markdown.js";
import { encodingOf } from "./text-file.js";

const CHUNK_BYTES = 64 * 1024;
/** A view carries its marker near the top, after any frontmatter, on a line of its own. */
const MARKED = new RegExp(`^${VIEW_MARKER.replaceAll(".", "\\.")}\\s*$`, "m");
const VISIBLE = /[^\s\p{Cc}\p{Cf}]/u;

/** Hashes a file in constant memory, and notes whether it is blank or one of our own views. */
export async function readContent(
  file: FileHandle,
  size: number,
): Promise<{ hash: string; blank: boolean; view: boolean }> {
  const hash = createHash("sha256");
  const buffer = new Uint8Array(CHUNK_BYTES);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [blank, view] = [true, false];
  // Only as far as the size at the start, so that a log which keeps growing cannot hold us.
  for (let position = 0; position < size;) {
    const { bytesRead } = await file.read(
      buffer,
      0,
      Math.min(CHUNK_BYTES, size - position),
      position,
    );
    if (bytesRead === 0) break;
    const chunk = buffer.subarray(0, bytesRead);
    hash.update(chunk);
    if (blank) {
      decoder ??= new TextDecoder(encodingOf(chunk));
      const text = decoder.decode(chunk, { stream: true });
      blank = !VISIBLE.test(text);
      view = MARKED.test(text);
    }
    position += bytesRead;
  }
  return { hash: hash.digest("hex"), blank, view };
}
