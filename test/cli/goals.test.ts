import { openMind } from "conatus/node";
import { expect, test } from "vitest";
import { conatus } from "../support/cli.js";
import { DAY } from "../support/minds.js";
import { filesUnder, scratchFolder, writeInto } from "../support/scratch.js";

const CONFIG = {
  modules: ["execution-gate", "heartbeat-fsm"],
  timeZone: "Asia/Shanghai",
  goals: { quietHours: null },
};

function inFolder(files) {
  const folder = scratchFolder({ "conatus.config.json": JSON.stringify(CONFIG), ...files });
  const run = (line, ...more) => conatus(folder, [...line.split(" "), ...more]);
  return { folder, run, mind: openMind(folder) };
}

test("an agent with only a shell learns how to close goal work, and does", async () => {
  const { folder, run, mind } = inFolder({ "memory/GOALS.md": "## G1: Ship\n- [ ] Import\n" });
  expect((await run("beat")).stdout).toMatch(/conatus complete a-1 .*--type <type> --summary/);

  const refused = await run("complete a-1 --file-created output.md --type research");
  expect(refused.code).toBe(3);
  expect(refused.stdout).toMatch(/"output\.md" does not exist[^]*--summary: is missing/);
  expect(refused.stdout).toContain("conatus complete a-1 ");

  writeInto(folder, "output.md", "Three formats compared.");
  const done = await run(
    "complete a-1 --file-created output.md --type research --searches 5 --reads 2 --summary Formats",
    ...["--subtask-done", "Import", "--learned", "HTML wins", "--baton", "Parse it"],
    ...["--notice", "Import works"],
  );
  expect(done.stdout).toMatch(/^Completed a-1\. Finished the subtask "Import"\..*shallow/);
  expect(Object.values(filesUnder(folder)).join()).toContain("Learned: HTML wins");
  expect(await mind.goals.list()).toMatchObject([{ served: 1, baton: "Parse it" }]);

  expect((await run("goals notices")).stdout).toBe("[notice-1] valuable\nImport works\n");
  expect((await run("goals acknowledge notice-1 notice-7 --json")).json).toEqual({
    ok: true,
    acknowledged: ["notice-1"],
  });

  expect((await run("beat --urgent Reply")).stdout).toMatch(/^ {2}conatus complete a-2$/m);
  await mind.complete("a-2");
  await mind.beat();
  writeInto(folder, "parser.js", "export {};");
  await run(
    "complete a-3 --file-created parser.js --type tool --summary Parser --clear-baton",
    ...["--notice", "Shipped", "--notice-level", "major"],
  );
  expect((await mind.goals.list())[0].baton).toBeUndefined();
  expect((await run("goals notices --acknowledge")).stdout).toBe("Shipped\n");
  expect(await mind.goals.notices()).toEqual([]);
});

test("the owner lists and steers goals", async () => {
  const files = { "memory/GOALS.md": "## G1: Ship\n- [ ] Import\n- [-] Export\n" };
  const { folder, run, mind } = inFolder(files);
  const before = filesUnder(folder);
  expect((await run("status")).stdout).toMatch(/G1 +starved .* Ship[^]*GOALS\.md, line 3/);
  expect(filesUnder(folder)).toEqual(before);

  await run("goals add blog Write a blog --subtask Draft --subtask Edit");
  await run("goals wait G1 the beta --until", "2099-01-31 09:00");
  const [listed, unknown, unclear] = await Promise.all(
    ["goals", "goals finish G7", "goals wait G1 --until 01/02/2099"].map((line) => run(line)),
  );
  expect(listed.stdout).toMatch(/waiting until 2099-01-31 09:00 \(the beta\)/);
  expect(listed.stdout).toMatch(/blog: Write a blog[^]*Draft \(2 subtasks open\)[^]*line 3/);
  expect((await mind.goals.list())[0].waitingUntil).toBe(Date.parse("2099-01-31T01:00Z"));
  expect(unknown).toMatchObject({ code: 3, stdout: expect.stringContaining('"G1", "blog"') });
  expect(unclear).toMatchObject({ code: 2, stderr: expect.stringContaining("2027-01-31") });

  await Promise.all([run("goals release G1"), run("goals wait blog --for 3d")]);
  const [shipping, blog] = await mind.goals.list();
  expect(shipping.status).toBe("active");
  expect((blog.waitingUntil - Date.now()) / DAY).toBeCloseTo(3, 1);
});
