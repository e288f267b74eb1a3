import { isWindowsPath, resolvePath } from "../../core/path.js";
import type { GuardConfig } from "../config.js";
import type { Shell } from "../inspect-command.js";

/** What the host knows of the machine. */
export interface Surroundings {
  /** The absolute path of the workspace, where relative paths start. */
  readonly cwd: string;
  /** The user's home folder. `config.home` overrides it. */
  readonly home?: string | undefined;
  /** Protected as well as those of the config. */
  readonly protectedPaths?: readonly string[] | undefined;
}

/** Where one call runs, with every path resolved. */
export interface Place {
  readonly cwd: string;
  readonly home: string | undefined;
  readonly shell: Shell;
  readonly protectedPaths: readonly string[];
  readonly scratchPaths: readonly string[];
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || isWindowsPath(path);
}

/** Resolves a path as the command rules do. Where home is unknown, `~` stays. */
export function absolutePath(path: string, { cwd, home }: Surroundings): string {
  if (/^~(?:[\\/]|$)/.test(path)) return resolvePath(home ?? "~", `.${path.slice(1)}`);
  // Git Bash writes C:\ as /c/.
  return resolvePath(cwd, isWindowsPath(cwd) ? path.replace(/^\/(\w)(?:\/|$)/, "$1:/") : path);
}

/** Settings are resolved from the workspace, so they hold wherever a call then goes. */
export function placeOf(surroundings: Surroundings, config: GuardConfig): Place {
  const cwd = resolvePath("", surroundings.cwd);
  const home = config.home ?? surroundings.home;
  const resolve = (path: string) => absolutePath(path, { cwd, home });
  return {
    cwd,
    home,
    shell: config.shell,
    protectedPaths: [...(surroundings.protectedPaths ?? []), ...config.protectedPaths].map(resolve),
    scratchPaths: config.scratchPaths.map(resolve),
  };
}
