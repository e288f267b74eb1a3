import { appendFile } from "node:fs/promises";
import { markdownText } from "../markdown.js";
import { encodingOf, readBytes } from "../text-file.js";
import { type BeforeWrite, encodeText } from "./file-content.js";

/**
 * Appends what was learned at `time`, in the note's own encoding and line ends, unless that very
 * line is there already.
 */
export async function appendLearned(
  path: string,
  time: string,
  learned: string,
  beforeWrite: BeforeWrite,
): Promise<void> {
  const bytes = (await readBytes(path)) ?? new Uint8Array();
  const encoding = encodingOf(bytes);
  const note = new TextDecoder(encoding).decode(bytes);
  const entry = `- ${time} Learned: ${markdownText(learned)}`;
  if (note.split(/\r\n?|\n/).includes(entry)) return;

  const newline = note.includes("\r\n") ? "\r\n" : "\n";
  const lead = note === "" || note.endsWith("\n") ? "" : newline;
  const added = encodeText(lead + entry + newline, encoding);
  await beforeWrite(path, Buffer.concat([bytes, added]));
  await appendFile(path, added);
}
