import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { markdownText } from "../markdown.js";
import { encodingOf, readBytes } from "../text-file.js";
import { encodeText } from "./tick.js";

/**
 * Appends what was learned at `time`, in the note's own encoding and line ends, unless that very
 * line is there already. Says whether it wrote.
 */
export async function appendLearned(path: string, time: string, learned: string): Promise<boolean> {
  const bytes = (await readBytes(path)) ?? new Uint8Array();
  const encoding = encodingOf(bytes);
  const note = new TextDecoder(encoding).decode(bytes);
  const entry = `- ${time} Learned: ${markdownText(learned)}`;
  if (note.split(/\r\n?|\n/).includes(entry)) return false;

  const newline = note.includes("\r\n") ? "\r\n" : "\n";
  const lead = note === "" || note.endsWith("\n") ? "" : newline;
  await mkdir(dirname(path), { recursive: true });
  await appendFile(path, encodeText(lead + entry + newline, encoding));
  return true;
}
