import { execFile } from "node:child_process";
import { readFile, readlink } from "node:fs/promises";
import { hostname } from "node:os";
import { promisify } from "node:util";
import { codeOf } from "../../core/error.js";

/** Whether some process has this id. Signal 0 only asks. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (fault) {
    return codeOf(fault) === "EPERM";
  }
}

/** Names the place in which process ids mean something: containers can share a host name. */
export async function machineName(): Promise<string> {
  return `${hostname()} ${await readlink("/proc/self/ns/pid").catch(() => "")}`.trim();
}

async function linuxStart(pid: number): Promise<string | null> {
  const stat = await readFile(`/proc/${pid}/stat`, "utf8");
  // The second field is the program's name, which may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [state, ticksSinceBoot] = [fields[0], fields[19]];
  const boot = await readFile("/proc/sys/kernel/random/boot_id", "utf8");
  return state === "Z" || !ticksSinceBoot ? null : `${boot.trim()} ${ticksSinceBoot}`;
}

async function psStart(pid: number): Promise<string | null> {
  const { stdout } = await promisify(execFile)(
    "/bin/ps",
    ["-o", "state=", "-o", "lstart=", "-p", String(pid)],
    { env: { LC_ALL: "C", TZ: "UTC" }, timeout: 5000 },
  );
  return /^[^Z\s]\S*\s+(.+)$/.exec(stdout.trim())?.[1] ?? null;
}

/** Tells a process from a later one with its id. `null` if it has ended or that cannot be read. */
export function startTimeOf(pid: number): Promise<string | null> {
  return (process.platform === "linux" ? linuxStart(pid) : psStart(pid)).catch(() => null);
}
