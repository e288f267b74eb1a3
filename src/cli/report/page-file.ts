import { open, stat } from "node:fs/promises";
import { codeOf, ConatusError, messageOf } from "../../core/error.js";
import { VIEW_MARKER } from "../../node/markdown.js";
import { replaceFile } from "../../node/text-file.js";

const HEAD_BYTES = 256;

function unwritable(path: string, cause: unknown): ConatusError {
  const problem = `Cannot write ${path}: ${messageOf(cause)}.`;
  return new ConatusError("unwritable_file", problem, "Give --html another path.", { cause });
}

async function isReplaceable(path: string): Promise<boolean> {
  const stats = await stat(path);
  if (!stats.isFile()) return false;
  if (stats.size === 0) return true;
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(HEAD_BYTES));
    const head = buffer.toString();
    return head.includes("<!doctype html>") && head.includes(VIEW_MARKER);
  } finally {
    await file.close();
  }
}

/** A page replaces an earlier page and nothing else. Ask before the work, which can take long. */
export async function checkPagePath(path: string): Promise<void> {
  const isFree = await isReplaceable(path).catch((cause: unknown) => {
    if (codeOf(cause) === "ENOENT") return true;
    throw unwritable(path, cause);
  });
  if (isFree) return;
  throw new ConatusError(
    "invalid_input",
    `${path} is there already, and is not a page that conatus wrote.`,
    "Give --html the path of a new file.",
  );
}

export function writePage(path: string, page: string): Promise<void> {
  return replaceFile(path, page).catch((cause: unknown) => Promise.reject(unwritable(path, cause)));
}
