import { memoryStorage } from "conatus";
import { openMind } from "conatus/node";
import { appendFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GOALS, PULSE, SAVED_AS } from "../node/goals/workspace.js";
import { spyOn } from "../support/minds.js";
import { filesUnder, scratchFolder, writeInto } from "../support/scratch.js";

const NOTE = "memory/2026-12-21.md";
const ONE_GOAL = { "memory/GOALS.md": "## G1: Ship\n- [ ] Import\n" };

function opened(files, options) {
  const folder = scratchFolder(files);
  const open = (more) =>
    openMind(folder, {
      clock: () => Date.parse("2026-12-21T12:00Z"),
      config: { modules: ["execution-gate", "heartbeat-fsm"] },
      ...options,
      ...more,
    });
  const mind = open();
  return {
    folder,
    open,
    mind,
    read: (path) => readFileSync(join(folder, path), "utf8"),
    task: async () => (await mind.gate.open({ title: "Edit", accepts: ["file_modified"] })).id,
    claim: (id, path) => mind.complete(id, { evidence: { kind: "file_modified", path } }),
    deliver({ id }, output, by = mind) {
      writeInto(folder, `${id}.md`, `The work for ${id}.`);
      return by.complete(id, {
        evidence: { kind: "file_created", path: `${id}.md` },
        output: { type: "tool", summary: `Did ${id}`, ...output },
      });
    },
    next: async () => (await mind.beat()).actions[0],
  };
}

test("the owner's files give the goals, the history and the baton, and take one tick", async () => {
  const save = SAVED_AS["UTF-16LE"];
  const files = { "memory/GOALS.md": save(GOALS), "memory/PULSE.md": PULSE };
  const { folder, mind, read, next, deliver } = opened(files);
  const action = await next();
  expect(action.goal).toBe("G2");
  expect(await mind.goals.status()).toMatchObject({
    goals: [{ served: 4 }, { served: 2 }, { served: 0 }],
    baton: { goal: "G1", text: "为 HTML 书签写解析脚本" },
    history: [{ goal: "G2" }, { goal: "G1" }, { goal: "G1" }],
  });
  expect(read("memory/PULSE.backup.md")).toBe(PULSE);

  await deliver(action, { subtaskDone: "Work through ownership and borrowing", learned: "Moves" });
  const ticked = GOALS.replace("[ ] Work", "[x] Work");
  expect(readFileSync(join(folder, "memory/GOALS.md"))).toEqual(save(ticked));
  expect(read(NOTE)).toBe("- 12:00 Learned: Moves\n");
  expect(read("memory/PULSE.md")).toMatch(/Did a-1[^]*为 HTML 书签写解析脚本/);
});

test("a goal of the file cannot be added by code, even before the first beat", async () => {
  const { mind } = opened(ONE_GOAL);
  expect((await mind.goals.add({ id: "G1", title: "Other" })).code).toBe("goal_in_file");
});

describe("what the library writes", () => {
  test("proves nothing", async () => {
    const { folder, mind, task, claim, next, deliver } = opened(ONE_GOAL);
    await new Promise((resolve) => setTimeout(resolve, 50)); // File times are coarse.
    const action = await next();
    const id = await task();
    writeInto(folder, "memory/PULSE.md", PULSE);
    await mind.goals.list();
    await deliver(action, { subtaskDone: "Import", learned: "Patience" });
    for (const path of [NOTE, "memory/GOALS.md", "memory/PULSE.backup.md"]) {
      expect(await claim(id, path), path).toMatchObject({ code: "file_reused" });
    }
    expect((await claim(id, "memory/PULSE.md")).code).toBe("file_own");
    appendFileSync(join(folder, NOTE), "My own thought.\n");
    expect(await claim(id, NOTE)).toEqual({ ok: true });
  });

  test("proves nothing when its process died before it could say so", async () => {
    const storage = memoryStorage();
    const { folder, open, read, task, claim, next, deliver } = opened(ONE_GOAL, { storage });
    const [action, id] = [await next(), await task()];
    const commit = (...args) =>
      NOTE in filesUnder(folder) ? Promise.reject(new Error("Killed")) : storage.commit(...args);
    const config = { storage: { retryForMs: 0 } };
    await deliver(action, { learned: "Once" }, open({ storage: { ...storage, commit }, config }));
    expect((await claim(id, NOTE)).code).toBe("file_reused");
    expect(read(NOTE)).toBe("- 12:00 Learned: Once\n");
  });

  test("leaves the agent's own edit of the note good for one action", async () => {
    const { folder, read, task, claim, next, deliver } = opened(ONE_GOAL);
    const [action, first, second] = [await next(), await task(), await task()];
    writeInto(folder, NOTE, "My own thought.\n");
    await deliver(action, { learned: "Patience" });
    expect(read(NOTE)).toContain("Patience");
    expect(await claim(first, NOTE)).toEqual({ ok: true });
    expect((await claim(second, NOTE)).code).toBe("file_reused");
  });

  test("does not make an older edit good for a newer action", async () => {
    const { folder, task, claim, next, deliver } = opened(ONE_GOAL);
    const action = await next();
    await task();
    writeInto(folder, NOTE, "My own thought.\n");
    await new Promise((resolve) => setTimeout(resolve, 50));
    const newer = await task();
    await deliver(action, { learned: "Patience" });
    expect((await claim(newer, NOTE)).code).toBe("file_reused");
  });

  test("stays owed until some mind can write it, and the pulse ends up with every commit", async () => {
    const { folder, mind, open, read, next, deliver } = opened(ONE_GOAL);
    const faults = [];
    mind.on("effect.failed", (fault) => faults.push(fault));
    mkdirSync(join(folder, NOTE));
    expect(await deliver(await next(), { learned: "Once" })).toEqual({ ok: true });
    expect(faults).toMatchObject([{ message: expect.stringContaining("2026-12-21.md") }]);
    rmSync(join(folder, NOTE), { recursive: true });
    await Promise.all(["A", "B", "C", "D"].map((title) => open().goals.add({ id: title, title })));
    expect(read(NOTE)).toBe("- 12:00 Learned: Once\n");
    expect(read("memory/PULSE.md").match(/^\| [A-D] \|/gm)).toHaveLength(4);
  });
});

test.each([
  ["no goal", {}],
  ["goals that it leaves alone", ONE_GOAL],
])("a commit with %s costs nothing more", async (_, files) => {
  const { calls, storage } = spyOn(memoryStorage());
  const { folder, mind } = opened(files, { storage });
  await mind.beat();
  rmSync(join(folder, "memory"), { recursive: true, force: true });
  calls.length = 0;
  await mind.pause();
  expect(calls).toEqual(["version", "readLedger", "commit"]);
  expect(filesUnder(folder)).toEqual({});
});

test("a delivery can name a subtask that was written into the file after the beat", async () => {
  const { folder, read, next, deliver } = opened(ONE_GOAL);
  const action = await next();
  appendFileSync(join(folder, "memory/GOALS.md"), "- [ ] Mend the build\n");
  expect(await deliver(action, { subtaskDone: "Mend the build" })).toEqual({ ok: true });
  expect(read("memory/GOALS.md")).toBe("## G1: Ship\n- [ ] Import\n- [x] Mend the build\n");
});
