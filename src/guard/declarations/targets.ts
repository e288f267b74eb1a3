import { isInside, isWindowsPath, resolvePath } from "../../core/path.js";
import { absolutePath, type Place } from "../calls/place.js";
import type { DeclarationKind } from "../finding.js";

const ELSEWHERE = /^([^/\\.~:][^:]*:)(.*)$/s;
const URL_PARTS = /^([a-z][a-z\d+.-]*:\/\/)(?:[^/?#]*@)?([^/?#]*)([^?#]*)/i;
const ROOT = /^(?:(?:[^:]*:)?[\\/])$/;

/** Whether a target is `host:path`, on another machine or inside a named tool. */
export function isElsewhere(target: string): boolean {
  return !isWindowsPath(target) && ELSEWHERE.test(target);
}

/** The one spelling of a target, for findings and declarations alike. */
export function normaliseTarget(kind: DeclarationKind, target: string, place: Place): string {
  if (kind === "outward") {
    const [, scheme, host = "", path = ""] = URL_PARTS.exec(target.trim()) ?? [];
    if (!scheme) return target.trim() || target;
    return (scheme + host).toLowerCase() + (path.endsWith("/") ? path.slice(0, -1) : path);
  }
  if (!isElsewhere(target)) return absolutePath(target, place);
  const [, host = "", path = ""] = ELSEWHERE.exec(target) ?? [];
  return host + resolvePath("", path);
}

/** Whether a declared target admits one that was found. Both are normalised. */
export function covers(kind: DeclarationKind, declared: string, found: string): boolean {
  // A destination is no folder: `origin/feature` must not admit `origin/feature/x`.
  if (kind === "outward") return declared === found || declared.replace(" ", "/") === found;
  return isInside(found, declared) && (!ROOT.test(declared) || declared.length === found.length);
}

// A name may hold a real `*` or `?`. A declaration writes it `\*`, except on Windows, where no name
// has one and the backslash is a separator.

export function escapeWildcards(target: string): string {
  return isWindowsPath(target) ? target : target.replace(/[*?]/g, "\\$&");
}

export function unescapeWildcards(target: string): string {
  return isWindowsPath(target) ? target : target.replace(/\\([*?])/g, "$1");
}

export function hasWildcard(target: string): boolean {
  return (isWindowsPath(target) ? /[*?]/ : /(?<!\\)[*?]/).test(target);
}
