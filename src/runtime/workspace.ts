import type { FileFacts } from "../execution-gate/evidence.js";

/** The files that a walk found. */
export interface ChangedFiles {
  /** Relative to the root, with forward slashes, the most recently changed first. */
  readonly paths: readonly string[];
  /** Whether the walk stopped at its bound, so that there may be more. */
  readonly truncated: boolean;
}

/** The files that an agent works in, as far as a mind needs to see them. No method looks outside. */
export interface Workspace {
  /** Its absolute path. Relative paths in tool calls and declarations start here by default. */
  readonly root: string;
  /** The time by the clock that stamps its files, which need not be the mind's. */
  now(): number;
  /** What is at a path, absolute or relative to the root. */
  inspect(path: string): Promise<FileFacts>;
  /**
   * A file's text, or `undefined` if there is no such file. Of a file over `maxBytes`, the whole
   * lines at its end that fit. Without this method, notes are not scanned.
   */
  readText?(path: string, maxBytes: number): Promise<string | undefined>;
  /**
   * The files at or under `paths` (`"."` for all) that changed at or after `since`, an earlier
   * {@link Workspace.now}. It looks at no more than 10,000 entries, the shallowest first, follows no
   * link on its way down, and skips `.git`, `node_modules` and `.conatus`. Without this method, no
   * file counts as changed.
   */
  changedSince?(since: number, paths: readonly string[]): Promise<ChangedFiles>;
}

export const MAX_WALKED_ENTRIES = 10_000;
export const UNWALKED_FOLDERS: readonly string[] = [".git", "node_modules", ".conatus"];

/** What is left of a text's end once the line that the cut went through is gone. */
export const afterCutLine = (tail: string) => tail.replace(/^[^\r\n]*(?:\r\n?|\n)?/, "");

const VIEW = /^(?:MINDSTATE|memory\/PULSE)(?:\.backup[\w-]*)?\.md$/;

/** The library rewrites its views itself, so their changes are no news. */
export const withoutViews = ({ paths, truncated }: ChangedFiles): ChangedFiles => ({
  paths: paths.filter((path) => !VIEW.test(path)),
  truncated,
});
