import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { createMind, memoryStorage } from "conatus";
import { openMind } from "conatus/node";
import { memoryWorkspace } from "conatus/testing";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { family, MINUTE, refusal } from "./subagents-family.js";

const pathsOn = async ({ claims }) => (await claims.board()).claims.map(({ path }) => path);

test("of 8 processes that claim overlapping paths at once, one wins", async () => {
  const folder = scratchFolder();
  const mind = openMind(folder);
  const script = `
    import { once } from "node:events";
    import { openMind } from "conatus/node";
    const [folder, agent, path] = process.argv.slice(1);
    const { claims } = openMind(folder).as({ agent });
    await claims.board();
    process.send("ready");
    await once(process, "message");
    console.log(JSON.stringify(await claims.claim({ paths: ["own/" + agent, path] })));
    process.disconnect();`;
  const spellings = ["src", "./src/", `${folder}/src/core`, "src/core/a.ts", "src/**"];
  const racers = await Promise.all(
    Array.from({ length: 8 }, async (_, n) => {
      const { id } = await mind.subagents.spawn({ task: "Refactor" });
      const argv = ["--input-type=module", "-e", script, folder, id, spellings[n % 5]];
      const child = spawn(process.execPath, argv, { stdio: ["ignore", "pipe", "inherit", "ipc"] });
      onTestFinished(() => void child.kill());
      await once(child, "message");
      return child;
    }),
  );
  for (const child of racers) child.send("go");
  const outcomes = await Promise.all(
    racers.map(async ({ stdout }) => JSON.parse(await text(stdout))),
  );

  const winners = outcomes.filter(({ ok }) => ok);
  expect(winners).toHaveLength(1);
  const [{ claims }] = winners;
  expect(outcomes.filter(({ ok }) => !ok)).toEqual(
    Array(7).fill(refusal("path_claimed", `"${claims[0].owner}" has claimed`)),
  );
  expect(await mind.claims.board()).toEqual({ revision: 1, claims });
});

test("a claim is a lease, which its owner renews and releases", async () => {
  const { mind, spawn, clock } = family({ pingIntervalMs: 60 * MINUTE });
  const { claims } = mind.as({ agent: (await spawn()).id });
  expect(await claims.claim({ owner: "main", paths: ["src"] })).toEqual(refusal("wrong_subagent"));
  await claims.claim({ paths: ["src", "docs", "test"], expectedRevision: 0 });
  expect(await mind.claims.claim({ paths: ["src2"], expectedRevision: 0 })).toEqual(
    refusal("stale_revision"),
  );
  clock.advance(20 * MINUTE);
  await claims.renew({ paths: ["/workspace/src", "docs"] });
  await claims.release({ paths: ["/workspace/docs"] });
  clock.advance(20 * MINUTE);
  expect(await pathsOn(mind)).toEqual(["src"]);
});

test.each([
  ["/srv/app", "/srv/app/src", "/home/ci/checkout", "src/a.ts"],
  ["/srv/app", "/srv", "/srv/app", "src"],
  ["/srv/app", "../shared", "/srv/app", "/srv/shared/a.ts"],
  ["/", "/src", "/", "src/a.ts"],
  ["C:\\App", "c:/app/Src", "D:\\Build", "src\\a.ts"],
  [undefined, "src", undefined, "./src/a.ts"],
  [undefined, "/srv/app", undefined, "/srv/app/a.ts"],
])("in %s, a claim of %s holds in %s against %s", async (root, held, otherRoot, wanted) => {
  const storage = memoryStorage();
  const open = (at) => createMind({ storage, workspace: at && { ...memoryWorkspace(), root: at } });
  expect(await open(root).claims.claim({ owner: "one", paths: [held] })).toMatchObject({
    ok: true,
  });
  const { claims } = open(otherRoot);
  expect(await claims.claim({ paths: [wanted] })).toEqual(refusal("path_claimed", '"one"'));
});

test.each([[undefined], [{}], [{ paths: "src" }], [{ paths: [""] }], [{ paths: ["a"], lease: 1 }]])(
  "%j is not a claim",
  async (request) => {
    await expect(createMind().claims.claim(request)).rejects.toMatchObject({
      code: "invalid_input",
    });
  },
);
