import { chmodSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { GOALS, SAVED_AS, Workspace } from "./workspace.js";

const TICKED = GOALS.replace("[ ] Import", "[x] Import");

async function finishing(content) {
  const workspace = await Workspace.open({ "GOALS.md": content });
  workspace.serve({ subtaskDone: true }, "catch-up");
  return workspace;
}

describe("ticking a subtask", () => {
  test.each(Object.entries(SAVED_AS))("changes one character of %s", async (_, save) => {
    const workspace = await finishing(save(`# 目标 😀\n${GOALS}`));
    const { announced } = await workspace.write();
    expect(workspace.bytes("GOALS.md")).toEqual(save(`# 目标 😀\n${TICKED}`));
    expect(announced).toEqual([[workspace.path("GOALS.md"), workspace.bytes("GOALS.md")]]);
  });

  test.each(["[]", "[\u3000]"])("fills the box %s", async (box) => {
    const workspace = await finishing(GOALS.replace("[ ] Import", `${box} Import`));
    await workspace.write();
    expect(workspace.text("GOALS.md")).toBe(TICKED);
  });

  test("keeps what was edited meanwhile, and finds the task where it now is", async () => {
    const workspace = await finishing(GOALS);
    const edit = (text) =>
      `## G9: New\n- [ ] Import bookmarks from a browser export\n${text}`
        .replace("private beta", "public beta")
        .replace("- [x] Sketch", "- [ ] A new first step\n$&");
    workspace.save("GOALS.md", edit(GOALS));
    await workspace.write();
    expect(workspace.text("GOALS.md")).toBe(edit(TICKED));
  });

  test("ticks no other task if it was deleted meanwhile", async () => {
    const twins = "## G1: A\n### One\n- [ ] Test\n- [ ] Ship\n### Two\n- [ ] Test\n";
    const workspace = await finishing(twins);
    const edited = twins.replace("- [ ] Test\n", "");
    workspace.save("GOALS.md", edited);
    await workspace.write();
    expect(workspace.text("GOALS.md")).toBe(edited);
    expect(workspace.state.fileWrites).toEqual([]);
  });

  test("ticks one of two alike, however often it is repeated after a crash", async () => {
    const workspace = await finishing("## G1: A\n- [ ] Test\n- [ ] Test\n");
    await workspace.write({ confirm: false });
    await workspace.read();
    expect((await workspace.write()).announced).toEqual([]);
    expect(workspace.text("GOALS.md")).toBe("## G1: A\n- [x] Test\n- [ ] Test\n");
  });

  test("lets the owner clear the box again", async () => {
    const workspace = await finishing(GOALS);
    await workspace.write();
    workspace.save("GOALS.md", GOALS);
    await workspace.write();
    await workspace.read();
    expect(workspace.text("GOALS.md")).toBe(GOALS);
    expect(workspace.goal("G1").subtasks[1].done).toBe(false);
  });

  test.skipIf(process.platform === "win32")("keeps a link and the permissions", async () => {
    const workspace = await finishing(GOALS);
    workspace.save("real.md", GOALS);
    chmodSync(workspace.path("real.md"), 0o600);
    rmSync(workspace.path("GOALS.md"));
    symlinkSync("real.md", workspace.path("GOALS.md"));
    await workspace.write();
    expect(workspace.text("real.md")).toBe(TICKED);
    expect(lstatSync(workspace.path("GOALS.md")).isSymbolicLink()).toBe(true);
    expect(statSync(workspace.path("real.md")).mode & 0o777).toBe(0o600);
  });
});

describe("what was learned", () => {
  test("is appended once to the note of the zone's day, as text and without secrets", async () => {
    const config = { timeZone: "Pacific/Auckland" };
    const workspace = await Workspace.open(
      { "2026-12-23.md": "# Today" },
      { goals: ["A"], config },
    );
    workspace.serve({ learned: "Use the\n# cache with password=hunter2" });
    await workspace.write({ confirm: false });
    await workspace.write();
    expect(workspace.text("2026-12-23.md")).toBe(
      "# Today\n- 01:10 Learned: Use the # cache with password=\\[redacted\\]\n",
    );
  });

  test("is appended once by writers that race", async () => {
    const workspace = await Workspace.open({ "2026-12-22.md": "" }, { goals: ["A"] });
    workspace.serve({ learned: "Once" });
    await Promise.all([1, 2, 3, 4].map(() => workspace.write({ confirm: false })));
    expect(workspace.text("2026-12-22.md")).toBe("- 12:10 Learned: Once\n");
  });

  test("follows the note's encoding and line ends", async () => {
    const save = SAVED_AS["UTF-16LE"];
    const workspace = await Workspace.open({ "2026-12-22.md": save("今天\n") }, { goals: ["A"] });
    workspace.serve({ learned: "缓存" });
    await workspace.write();
    expect(workspace.bytes("2026-12-22.md")).toEqual(save("今天\n- 12:10 Learned: 缓存\n"));
  });

  test("stays owed while the note cannot be written, and holds up nothing else", async () => {
    const workspace = await Workspace.open({}, { goals: ["A"] });
    mkdirSync(workspace.path("2026-12-22.md"), { recursive: true });
    workspace.serve({ learned: "Patience" });
    expect(await workspace.write()).toMatchObject({
      ids: [],
      errors: [{ code: "unreadable_file" }],
    });
    expect(workspace.text("PULSE.md")).toContain("Result of beat-1");
    rmSync(workspace.path("2026-12-22.md"), { recursive: true });
    await workspace.write();
    expect(workspace.text("2026-12-22.md")).toContain("Patience");
  });
});
