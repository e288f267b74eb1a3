import { openMind } from "conatus/node";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { CLI, conatus } from "../support/cli.js";
import { scratchFolder, writeInto } from "../support/scratch.js";

test.each(["-Verified the backup", "-Changed it", "--json"])(
  "the text %j stays the value of its flag",
  async (text) => {
    const folder = scratchFolder();
    const { code, stdout } = await conatus(folder, ["beat", "--urgent", text]);
    expect([code, stdout]).toEqual([0, expect.stringContaining(`[a-1] ${text} (urgent)`)]);
  },
);

test("a command that is not quoted is never answered as allowed", async () => {
  const { code, stderr } = await conatus(scratchFolder(), ["check", "git", "--version"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("quote the whole command")]);
});

test("a global flag can stand before, between or after the commands", async () => {
  const folder = scratchFolder();
  await openMind(folder, { id: "other" }).goals.add({ id: "app", title: "Ship" });
  const flags = ["--json", "--id", "other", "-C", folder];
  const runs = await Promise.all(
    [
      [...flags, "goals", "list"],
      ["goals", ...flags, "list"],
      ["goals", "list", ...flags],
      ["goals", ...flags],
    ].map((args) => conatus(scratchFolder(), args)),
  );
  expect(runs.map(({ json }) => json.goals[0].id)).toEqual(["app", "app", "app", "app"]);
});

test.each([
  [["baet"], /unknown command 'baet'.*beat/],
  [["goals", "ad", "x"], /unknown command 'ad'. Use one of: list, add/],
  [["declare"], /^Give a command/],
  [["complete"], /missing required argument 'id'/],
  [["report", "--days", "many"], /1 to 3660/],
  [["status", "--agent", ""], /^The arguments are not valid:\n {2}agent: must not be blank/],
  [["goals", "wait", "x", "--until", "2099-01-31 9pm"], /2027-01-31 09:00/],
  [["follow-up", "add", "closure", "Call", "--due", "2020-01-31"], /has passed/],
])("with --json, %j fails in JSON", async (args, reason) => {
  const { code, json } = await conatus(scratchFolder(), [...args, "--json"]);
  expect(code).toBe(2);
  expect(json).toEqual({ ok: false, code: "invalid_input", reason: expect.stringMatching(reason) });
});

test("--due takes the delays of --for and the times of --until", async () => {
  const folder = scratchFolder({ "conatus.config.json": '{ "timeZone": "Asia/Tokyo" }' });
  for (const due of ["2 days", "2098-01-31", "2099-01-31 09:00+01:00"])
    await conatus(folder, ["follow-up", "add", "closure", "Call", "back", "--due", due]);
  const { stdout } = await conatus(folder, ["follow-up"]);
  expect(stdout).toMatch(/f-1 .* Call back\n.*f-2 +2098-01-31 00:00.*\n.*f-3 +2099-01-31 17:00/);
});

test("the commands that beat prints reach the mind that printed them", async () => {
  const folder = scratchFolder();
  const elsewhere = scratchFolder();
  const { stdout } = await conatus(elsewhere, ["beat", "-C", folder, "--id", "Ann's mind"]);
  writeInto(folder, "notes/work.md", "Done.");
  const typed = (pattern, id) =>
    pattern.exec(stdout)[1].replace("<id>", id).replace("<path>", "notes/work.md");
  for (const line of [typed(/conatus (complete .*)/, "a-1"), typed(/conatus (defer .*)/, "a-2")])
    execFileSync("sh", ["-c", `"$0" "$1" ${line}`, process.execPath, CLI], { cwd: elsewhere });

  const ledger = await conatus(folder, ["ledger", "--id", "Ann's mind"]);
  expect(ledger.stdout).toMatch(/action\.completed .*"file_created notes\/work\.md"/);
  expect(ledger.stdout).toMatch(/action\.deferred +id=a-2/);
});

test("the ledger gives times as times", async () => {
  const folder = scratchFolder();
  const mind = openMind(folder);
  await mind.goals.add({ id: "app", title: "Ship" });
  await mind.goals.wait("app", { until: Date.UTC(2099, 0, 31, 9) });
  expect((await conatus(folder, ["ledger"])).stdout).toContain('until="2099-01-31 09:00"');
});

test("a reader that has left changes no exit code, and is sent no notice", async () => {
  const config = { modules: ["execution-gate", "heartbeat-fsm", "guard"] };
  const folder = scratchFolder({
    "conatus.config.json": JSON.stringify({ ...config, goals: { quietHours: null } }),
  });
  const mind = openMind(folder);
  await mind.goals.add({ id: "app", title: "Ship" });
  const [{ id, outputTypes }] = (await mind.beat()).actions;
  writeInto(folder, "work.md", "Done.");
  await mind.complete(id, {
    evidence: { kind: "file_created", path: "work.md" },
    output: { type: outputTypes[0], summary: "Made", notice: { text: "Look", level: "major" } },
  });
  await mind.pause();

  async function unread(...args) {
    const stdio = ["ignore", "pipe", "ignore"];
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folder, stdio });
    child.stdout.destroy();
    return (await once(child, "exit"))[0];
  }
  expect(await unread("check", "git push --force")).toBe(3);
  expect(await unread("beat")).toBe(4);
  expect(await unread("ledger")).toBe(0);
  await unread("goals", "notices", "--acknowledge");
  expect(await mind.goals.notices()).toHaveLength(1);
});
