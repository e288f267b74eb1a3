// The commands given to `check` and to the mind are only judged. Only `conatus` itself is run.
import { inspectCall, createGuardConfig } from "conatus/guard";
import { openMind } from "conatus/node";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { conatus } from "../support/cli.js";
import { filesUnder, scratchFolder } from "../support/scratch.js";

const bash = (command) => ({ tool: "bash", input: { command } });
const configured = (guard, files = {}) =>
  scratchFolder({ "conatus.config.json": JSON.stringify({ guard }), ...files });

/** The arguments of each `conatus declare` line in a text, with the placeholders filled in. */
function offeredIn(text) {
  const lines = text
    .match(/^ *conatus declare .*/gm)
    .join("\n")
    .replace("<number of files>", "3")
    .replace("<SHA-256 of your backup>", "abc123")
    .replace("<what you checked>", "the tests pass");
  const { programs } = inspectCall(bash(lines), { cwd: "/", config: createGuardConfig() });
  return programs.map(({ args }) => args);
}

test("check explains a verdict and writes nothing, at home too", async () => {
  const folder = scratchFolder();
  const env = { HOME: folder, USERPROFILE: folder };
  expect(await conatus(folder, ["check", "docker run --rm x"], { env })).toMatchObject({
    code: 0,
    stdout: "allow: the guard has no objection.\n",
  });
  const denied = await conatus(folder, ["check", "-"], { input: "ls\ngit push -f origin main\n" });
  expect(denied.code).toBe(3);
  expect(denied.stdout).toMatch(/^deny: .*\n {2}force-push: A force push to origin\/main/);
  const { json } = await conatus(folder, ["check", "--json", "--shell", "cmd", "del a.txt"]);
  expect(json).toMatchObject({ verdict: "declare", findings: [{ kind: "delete" }] });
  expect(filesUnder(folder)).toEqual({});
});

test("check says to quote a command", async () => {
  const { code, stderr } = await conatus(scratchFolder(), ["check", "rm", "-r", "build"]);
  expect(code).toBe(2);
  expect(stderr).toContain("quote the whole command");
});

test.each([
  [{ enabled: false }, 0, "the guard is switched off"],
  [{ disabledRules: ["force-push"] }, 0, "force-push (switched off)"],
  [{ observeOnly: true }, 3, "only observes"],
])("check owns up to %j", async (guard, code, words) => {
  const run = await conatus(configured(guard), ["check", "git push -f"]);
  expect(run).toMatchObject({ code, stdout: expect.stringContaining(words) });
});

test("what check offers admits the call once, for that session alone", async () => {
  const folder = scratchFolder();
  const command = `rm "it's here" && git reset --hard && find logs -name x -delete && git push`;
  const { stdout } = await conatus(folder, ["check", command, "--session", "chat 1"]);
  const offered = offeredIn(stdout);
  expect(offered).toHaveLength(4);
  for (const args of offered) expect((await conatus(folder, args)).stdout).toMatch(/^Declared/);

  const mind = openMind(folder);
  const chat = mind.as({ session: "chat 1" });
  expect((await mind.beforeTool(bash(command))).ok).toBe(false);
  expect((await chat.beforeTool(bash(command))).ok).toBe(true);
  expect((await conatus(folder, ["declare", "list"])).stdout).toBe("There are none.\n");
}, 30_000);

test("the command in a refusal passes the guard, and admits the call", async () => {
  const folder = scratchFolder();
  const mind = openMind(folder);
  const call = bash("rm -- '-a*b'");
  const { reason } = await mind.beforeTool(call, { commandLine: {} });
  expect(await mind.beforeTool(bash(reason.split("\n").at(-1)))).toEqual({ ok: true });
  await conatus(folder, offeredIn(reason)[0]);
  expect(await mind.beforeTool(call)).toEqual({ ok: true });
});

test("paths start in the shell's folder, and a backup is checked", async () => {
  const folder = configured({ protectedPaths: [".env"] }, { "api/b.tar": "backup" });
  const declare = (...args) => conatus(join(folder, "api"), ["declare", ...args]);
  const sweep = ["bulk-delete", "logs", "--expected-count", "2", "--backup-file", "b.tar"];
  expect((await declare("delete", "../.env")).stdout).toContain("protected_target");
  expect(await declare(...sweep, "--backup-hash", "abcdef")).toMatchObject({ code: 3 });
  await declare(...sweep, "--backup-hash", createHash("sha256").update("backup").digest("hex"));
  expect((await declare("list")).stdout).toContain(join(folder, "api/logs"));
}, 30_000);

test("a refused declaration is explained without JSON", async () => {
  const args = ["declare", "outward", "origin", "--verified", "<what you checked>"];
  const { code, stdout } = await conatus(scratchFolder(), args);
  expect(code).toBe(3);
  expect(stdout).toMatch(/^Refused \(invalid_declaration\): .*must say what you checked[^{]*$/);
});

test.each([
  ["the file", { approval: "host" }, {}],
  ["the host's code", {}, { guard: { approval: "host" } }],
])("with approval set in %s, the command cannot admit a call", async (_, guard, config) => {
  const folder = configured(guard);
  const env = { CONATUS_GUARD: "off" };
  const { json } = await conatus(folder, ["declare", "delete", "a", "--json"], { env });
  expect((await conatus(folder, ["declare", "approve", json.id])).code).toBe(2);
  const mind = openMind(folder, { config });
  expect((await mind.beforeTool(bash("rm a"))).code).toBe("approval_pending");
  await mind.declarations.approve(json.id);
  expect(await mind.beforeTool(bash("rm a"))).toEqual({ ok: true });
});
