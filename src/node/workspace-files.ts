import { constants } from "node:fs";
import { lstat, open, opendir, realpath } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { codeOf } from "../core/error.js";
import { isInside } from "../core/path.js";
import {
  afterCutLine,
  MAX_WALKED_ENTRIES,
  UNWALKED_FOLDERS,
  type ChangedFiles,
} from "../runtime/workspace.js";
import { encodingOf } from "./text-file.js";

export const isAbsent = (fault: unknown) =>
  codeOf(fault) === "ENOENT" || codeOf(fault) === "ENOTDIR";

/** Where a path really leads, if that exists and is inside the root. */
async function within(root: string, path: string): Promise<string | undefined> {
  try {
    const real = await realpath(resolve(root, path));
    return isInside(real, root) ? real : undefined;
  } catch (fault) {
    if (isAbsent(fault)) return undefined;
    throw fault;
  }
}

export async function readTail(
  root: string,
  path: string,
  maxBytes: number,
): Promise<string | undefined> {
  const real = await within(root, path);
  if (real === undefined || !(await lstat(real)).isFile()) return undefined;
  // The flags matter if it was swapped for a link or a FIFO just now.
  const file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  const read = async (position: number, length: number) => {
    const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  };
  try {
    const { size } = await file.stat();
    const decoder = new TextDecoder(encodingOf(await read(0, 2)));
    if (size <= maxBytes) return decoder.decode(await read(0, size));
    // From an even place, to stay in step with UTF-16.
    const start = 2 * Math.floor((size - maxBytes - 1) / 2);
    return afterCutLine(decoder.decode(await read(start, size - start)));
  } finally {
    await file.close();
  }
}

/** The regular files under some folders, breadth first. What vanishes or is unreadable is left out. */
async function walk(starts: readonly string[]): Promise<{ files: string[]; truncated: boolean }> {
  const files: string[] = [];
  const folders = new Set<string>();
  for (const start of starts) {
    if ((await lstat(start)).isDirectory()) folders.add(start);
    else files.push(start);
  }
  let walked = 0;
  for (const folder of folders) {
    for await (const entry of await opendir(folder, { bufferSize: 256 }).catch(() => [])) {
      if (++walked > MAX_WALKED_ENTRIES) return { files, truncated: true };
      const path = join(folder, entry.name);
      if (entry.isFile()) files.push(path);
      else if (entry.isDirectory() && !UNWALKED_FOLDERS.includes(entry.name)) folders.add(path);
    }
  }
  return { files, truncated: false };
}

/** By ctime, which a file that is moved in gets afresh, and which nobody can set ahead. */
async function changedAt(path: string): Promise<number> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isFile()) return -Infinity;
  // Where file times are whole seconds, they lag by up to 2.
  return stats.ctimeMs + (stats.ctimeMs % 1000 === 0 ? 2000 : 0);
}

export async function changedSince(
  root: string,
  since: number,
  paths: readonly string[],
): Promise<ChangedFiles> {
  const starts = await Promise.all(paths.map((path) => within(root, path)));
  const { files, truncated } = await walk(starts.filter((start) => start !== undefined));
  const stamped = await Promise.all(
    [...new Set(files)].map(async (path) => ({ path, at: await changedAt(path) })),
  );
  const changed = stamped.filter(({ at }) => at >= since).sort((one, other) => other.at - one.at);
  return { paths: changed.map(({ path }) => relative(root, path).replaceAll(sep, "/")), truncated };
}
