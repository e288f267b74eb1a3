import { openMind } from "conatus/node";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, conatus } from "../../support/cli.js";
import { HOUR } from "../../support/minds.js";
import { filesUnder, scratchFolder, writeInto } from "../../support/scratch.js";

const AGENT = fileURLToPath(new URL("agent.js", import.meta.url));
const REGISTRY = ".conatus/continuity";
const read = (folder, path) => readFileSync(join(folder, path), "utf8");
const configured = (continuity) =>
  scratchFolder({ "conatus.config.json": JSON.stringify({ continuity }) });
const registrations = (folder) =>
  readdirSync(join(folder, REGISTRY)).filter((name) => name.startsWith("daemon-"));
const watch = async (folder, kind, ...flags) =>
  (await conatus(folder, ["watchdog", "--json", ...flags])).json.findings
    .filter((finding) => finding.kind === kind)
    .map(({ action }) => action);

function start(cwd, args) {
  const child = spawn(process.execPath, args, { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

async function startDaemon(folder) {
  const child = start(folder, [CLI, "daemon"]);
  await once(child.stdout, "data");
  return child;
}

test("MINDSTATE.md appears with the first use, and someone else's is kept", async () => {
  const folder = scratchFolder({ "MINDSTATE.md": "mine" });
  const mind = openMind(folder);
  const { actions } = await mind.beat();
  expect(read(folder, "MINDSTATE.md")).toBe("mine");
  await mind.continuity.freeze({ notes: "a\n## forecast\n<b>" });
  const view = read(folder, "MINDSTATE.md");
  expect(view.match(/^## .*/gm)).toEqual(["## reality", "## cognition", "## forecast"]);
  expect(view).not.toContain("<b>");
  const path = readdirSync(folder).find((name) => name.startsWith("MINDSTATE.backup"));
  expect(read(folder, path)).toBe("mine");
  for (const own of [path, "MINDSTATE.md"]) {
    const evidence = { kind: "file_created", path: own };
    expect(await mind.complete(actions[0].id, { evidence })).toMatchObject({ ok: false });
  }
  expect((await mind.continuity.boot()).reality.files.paths).toEqual([]);
});

test("the host's process is looked up through its pid file", async () => {
  const folder = configured({ hostPidFile: "host.pid" });
  const { continuity } = openMind(folder);
  expect((await continuity.boot()).reality.hostAlive).toBe(false);
  writeInto(folder, "host.pid", `\ufeff${process.pid}\r\n`);
  expect((await continuity.boot()).reality.hostAlive).toBe(true);
});

describe.skipIf(process.platform === "win32")("with real processes", { timeout: 60_000 }, () => {
  test("an agent killed in a beat is briefed 36 hours later, on the watchdog's freeze", async () => {
    const folder = scratchFolder();
    const agent = start(folder, [AGENT, String(36 * HOUR)]);
    await once(agent.stdout, "data");
    agent.kill("SIGKILL");
    expect(await once(agent, "exit")).toEqual([null, "SIGKILL"]);

    expect(await watch(folder, "idle")).toEqual(["freeze"]);
    expect(await watch(folder, "idle")).toEqual([]);
    const { stdout } = await conatus(folder, ["boot"]);
    expect(stdout).toMatch(/^Time away: 36 hours.\nTrust in your notes: partial/);
    expect(stdout).toContain("The watchdog saved");
    expect(stdout).toContain("You worked most on: List the backups (1).");
    expect(stdout).toMatch(/Still open:\n- action \[a-2\]: Restore the backup/);
    expect(stdout).toMatch(/files: .*half\.md/);
    expect(stdout.length).toBeLessThan(800);
  });

  test("freeze saves notes for boot, and refuses an empty session", async () => {
    const folder = scratchFolder();
    expect(await conatus(folder, ["freeze"])).toMatchObject({ code: 3 });
    expect((await conatus(folder, ["freeze", "--notes", "Try the index."])).stdout).toContain(
      "your notes",
    );
    expect((await conatus(folder, ["boot"])).stdout).toContain("Try the index.");
  });

  test("daemon --once refreshes and exits, with a warning only for root", async () => {
    const folder = scratchFolder();
    const asUser = async (uid) => {
      const NODE_OPTIONS = `--import=data:text/javascript,process.getuid=()=>${uid}`;
      return conatus(folder, ["daemon", "--once"], { env: { NODE_OPTIONS } });
    };
    expect(await asUser(1000)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Refreshed/),
      stderr: "",
    });
    expect(await asUser(0)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Still fresh/),
      stderr: expect.stringContaining("root"),
    });
    expect(registrations(folder)).toEqual([]);
  });

  test("stale reality is refreshed, but not in a dry run", async () => {
    const folder = scratchFolder();
    await openMind(folder, { clock: () => Date.now() - HOUR }).continuity.refresh();
    const before = filesUnder(folder);
    expect(await watch(folder, "stale", "--dry-run")).toEqual(["refresh"]);
    expect(filesUnder(folder)).toEqual(before);
    expect((await conatus(folder, ["watchdog"])).stdout).toContain("reality is 1 hour old");
    expect((await conatus(folder, ["watchdog"])).stdout).toBe("All is well.\n");
  });

  test("a daemon that died is reported once", async () => {
    const folder = scratchFolder();
    const daemon = await startDaemon(folder);
    daemon.kill("SIGKILL");
    await once(daemon, "exit");
    expect(await watch(folder, "daemon_gone")).toEqual(["forget"]);
    expect(await watch(folder, "daemon_gone")).toEqual([]);
  });

  test("two daemons refresh and stop cleanly", async () => {
    const folder = scratchFolder();
    const daemons = await Promise.all([startDaemon(folder), startDaemon(folder)]);
    const exits = daemons.map((daemon) => (daemon.kill("SIGTERM"), once(daemon, "exit")));
    expect(await Promise.all(exits)).toEqual([
      [0, null],
      [0, null],
    ]);
    expect(read(folder, "MINDSTATE.md")).toContain("Refreshed");
    expect(registrations(folder)).toEqual([]);
  });

  test("a hung daemon is ended only with allowKill, and a reused id never", async () => {
    const folder = configured({ daemonIntervalMs: 10, watchdog: { hungMs: 1, killGraceMs: 200 } });
    const daemon = await startDaemon(folder);
    daemon.kill("SIGSTOP");
    expect(await watch(folder, "daemon_hung")).toEqual(["none"]);
    expect(await watch(folder, "daemon_hung", "--allow-kill", "--dry-run")).toEqual(["kill"]);
    expect(daemon.signalCode).toBe(null);

    const registered = JSON.parse(read(folder, join(REGISTRY, registrations(folder)[0])));
    const bystander = start(folder, ["-e", "setInterval(() => {}, 1000)"]);
    for (const [name, startTime] of [
      ["reused", "earlier"],
      ["unread", null],
    ]) {
      const content = JSON.stringify({ ...registered, pid: bystander.pid, startTime });
      writeInto(folder, `${REGISTRY}/daemon-${name}.json`, content);
    }
    const exit = once(daemon, "exit");
    expect((await watch(folder, "daemon_hung", "--allow-kill")).sort()).toEqual(["kill", "none"]);
    expect(await exit).toEqual([null, "SIGKILL"]);
    expect([bystander.exitCode, bystander.signalCode]).toEqual([null, null]);
  });

  test("cleanup takes only the store's own old files, and the log is cut", async () => {
    const folder = scratchFolder({ "target.md": "x" });
    await openMind(folder).continuity.refresh();
    const [old, young, link] = [1, 2, 3].map((tag) => `.conatus/minds/${tag}.${randomUUID()}.tmp`);
    const foreign = ".conatus/minds/editor.tmp";
    for (const path of [old, young, foreign]) writeInto(folder, path, "x");
    symlinkSync(join(folder, "target.md"), join(folder, link));
    for (const path of [old, foreign, "target.md"]) utimesSync(join(folder, path), 1, 1);
    writeInto(folder, `${REGISTRY}/watchdog.log`, "line\n".repeat(200));
    const left = () =>
      [old, young, link, foreign, "target.md"].filter((path) => existsSync(join(folder, path)));

    expect(await watch(folder, "leftover")).toEqual(["none"]);
    expect(left()).toContain(old);
    expect(read(folder, `${REGISTRY}/watchdog.log`).trim().split("\n")).toHaveLength(100);
    expect(await watch(folder, "leftover", "--allow-cleanup")).toEqual(["remove"]);
    expect(left()).toEqual([young, link, foreign, "target.md"]);
  });
});
