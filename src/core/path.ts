// Paths as text, with no file system behind them, for POSIX and Windows alike.

const WINDOWS_ROOT = /^(?:[a-z]:(?:[\\/]|$)|\\\\[^\\/]+[\\/][^\\/]+[\\/]?)/i;

/** Whether a path starts at a drive or a network share. */
export function isWindowsPath(path: string): boolean {
  return !path.startsWith("/") && WINDOWS_ROOT.test(path);
}

/**
 * `path` as seen from `base`, with `.`, `..` and doubled or trailing separators gone. It is written
 * with backslashes if it lies on a Windows drive or share, and is relative only if both are.
 */
export function resolvePath(base: string, path: string): string {
  const windows = isWindowsPath(base) || isWindowsPath(path);
  if (!windows) {
    const whole = path.startsWith("/") || base === "" ? path : `${base}/${path}`;
    const root = whole.startsWith("/") ? "/" : "";
    return root + collapse(whole.split("/"), root !== "").join("/") || ".";
  }
  const fromRoot = /^[\\/]/.test(path) ? WINDOWS_ROOT.exec(base)?.[0] : undefined;
  const whole = isWindowsPath(path) ? path : `${fromRoot ?? base}\\${path}`;
  const root = WINDOWS_ROOT.exec(whole)?.[0] ?? "";
  const segments = collapse(whole.slice(root.length).split(/[\\/]/), true);
  return `${root.replaceAll("/", "\\").replace(/\\$/, "")}\\${segments.join("\\")}`;
}

function collapse(segments: readonly string[], rooted: boolean): string[] {
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (!rooted) kept.push(segment);
  }
  return kept;
}

/** Whether a resolved `path` is `folder` or lies under it, by whole segments. Windows ignores case. */
export function isInside(path: string, folder: string): boolean {
  if (!isWindowsPath(folder)) return startsWithSegments(path, folder, "/");
  return startsWithSegments(path.toLowerCase(), folder.toLowerCase(), "\\");
}

function startsWithSegments(path: string, folder: string, separator: string): boolean {
  if (!path.startsWith(folder)) return false;
  return (
    path.length === folder.length || folder.endsWith(separator) || path[folder.length] === separator
  );
}
