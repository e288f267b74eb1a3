import type { Scope } from "../reading/scope.js";
import { UNKNOWN, type Word } from "../reading/word.js";

/** The value of a variable of PowerShell or cmd, whose names have no case. */
export function variable(spelled: string, scope: Scope): Word {
  const name = spelled.toLowerCase();
  const defaults = new Map([
    ["home", scope.home],
    ["userprofile", scope.home],
    ["pwd", scope.cwd],
    ["cd", scope.cwd],
    ["systemdrive", "C:"],
    ["systemroot", "C:\\Windows"],
    ["windir", "C:\\Windows"],
    ["programfiles", "C:\\Program Files"],
  ]);
  const value = scope.get(name)?.[0] ?? defaults.get(name.replace("env:", "")) ?? UNKNOWN + spelled;
  scope.reading.spend(value.length);
  return value;
}
