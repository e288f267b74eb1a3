import { openMind } from "conatus/node";
import { expect, test } from "vitest";
import { conatus } from "../support/cli.js";
import { satisfactionOf } from "../support/minds.js";
import { filesUnder, scratchFolder } from "../support/scratch.js";

const needs = {
  security: { satisfaction: 9, last_satisfied: null },
  play: { satisfaction: "1", last_action_at: "2020-01-02 10:00:00+0100" },
  ghost: {},
};
const config = JSON.stringify({
  _note: "x",
  needs: {
    play: {
      importance: 3,
      decay_rate_hours: 900,
      colour: "red",
      actions: [{ name: "Juggle", impact: 1 }],
    },
  },
});

test.each([[needs], [{ _meta: {}, needs }]])(
  "imports, reports and does not overwrite: %#",
  async (state) => {
    const source = scratchFolder({
      "needs-state.json": `\ufeff${JSON.stringify(state)}`,
      "needs-config.json": config,
    });
    const [folder, before] = [scratchFolder(), filesUnder(source)];
    const run = () => conatus(folder, ["import", source, "--json", "-C", folder]);
    const { skipped } = (await run()).json;
    expect(skipped.map(({ field }) => /\w+$/.exec(field)[0])).toEqual([
      "colour",
      "satisfaction",
      "ghost",
    ]);
    expect(await satisfactionOf(openMind(folder), "play")).toBeCloseTo(1);
    expect(await satisfactionOf(openMind(folder), "security")).toBeCloseTo(3);
    const imported = filesUnder(folder);
    expect((await run()).json.code).toBe("already_exists");
    expect([filesUnder(folder), filesUnder(source)]).toEqual([imported, before]);
  },
);

test("a damaged state file imports nothing", async () => {
  const source = scratchFolder({ "needs-state.json": "{", "needs-config.json": config });
  const folder = scratchFolder();
  expect((await conatus(folder, ["import", source, "-C", folder])).code).toBe(2);
  expect(filesUnder(folder)).toEqual({});
});

test("follow-ups are added and closed from the command line", async () => {
  const folder = scratchFolder();
  const run = async (...args) =>
    (await conatus(folder, ["follow-up", ...args, "--json", "-C", folder])).json;
  await run("add", "closure", "Call back", "--due", "2099-01-01 09:00");
  expect(await run("list")).toMatchObject([{ id: "f-1", dueAt: Date.UTC(2099, 0, 1, 9) }]);
  expect(await run("done", "f-1")).toEqual({ ok: true });
});
