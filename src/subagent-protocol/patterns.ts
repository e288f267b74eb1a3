import { isInside, isWindowsPath, resolvePath } from "../core/path.js";

/** Whether a name fits a pattern in which `*` stands for any run of characters. */
export function matchesName(pattern: string, name: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}

const segmentsOf = (path: string) =>
  path
    .toLowerCase()
    .split(/[\\/]/)
    .filter((segment) => segment !== "" && segment !== ".");

/**
 * Whether a pattern fits the path or a folder above it, starting at any depth. `**` stands for any
 * run of folders. Case is ignored, as it is by the usual file systems of macOS and Windows.
 */
export function matchesPath(pattern: string, path: string): boolean {
  const segments = segmentsOf(path);
  const everyPosition = Array.from({ length: segments.length + 1 }, (_, position) => position);
  let positions = everyPosition;
  for (const part of segmentsOf(pattern)) {
    positions =
      part === "**"
        ? everyPosition.slice(positions[0] ?? Infinity)
        : positions
            .filter((at) => at < segments.length && matchesName(part, segments[at] ?? ""))
            .map((at) => at + 1);
  }
  return positions.length > 0;
}

/** One spelling for a path. A relative one stays relative, and takes either kind of slash. */
export function normalisePath(path: string): string {
  const absolute = path.startsWith("/") || isWindowsPath(path);
  return resolvePath("", absolute ? path : path.replaceAll("\\", "/"));
}

/** Whether a normalised `path` is `area` or lies under it. */
export function covers(area: string, path: string): boolean {
  if (area !== ".") return isInside(path, area);
  return !path.startsWith("/") && !isWindowsPath(path) && !isInside(path, "..");
}

export function overlaps(one: string, other: string): boolean {
  return covers(one, other) || covers(other, one);
}
