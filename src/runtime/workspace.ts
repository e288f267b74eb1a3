import type { FileFacts } from "../execution-gate/evidence.js";

/** The files that an agent works in, as far as a mind needs to see them. */
export interface Workspace {
  /** Its absolute path. Relative paths in tool calls and declarations start here by default. */
  readonly root: string;
  /** The time by the clock that stamps its files, which need not be the mind's. */
  now(): number;
  /** What is at a path, absolute or relative to the root. It never looks outside the root. */
  inspect(path: string): Promise<FileFacts>;
}
