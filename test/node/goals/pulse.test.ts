import { readdirSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseBlocks, textOf } from "../../../src/node/goals/parse-markdown.js";
import { VIEW_MARKER } from "../../../src/node/markdown.js";
import { GOALS, PULSE, SAVED_AS, Workspace } from "./workspace.js";

const ENGLISH = `# PULSE.md

## Last heartbeat

- **Time:** 2026-12-21 09:30
- **Goal served:** G1
- **Action:** Compared three bookmark formats
- **Output file:** memory/formats-2026-12-21-0930.md
- **Baton:** Write a parser

## Goal rotation

| Goal | Last served | 7-day count | Health |
|---|---|---|---|
| G1 App | 2026-12-21 09:30 | 4 | OK |
| G2 Rust | 2026-12-19 14:00 | 2 | COLD |
| G3 Blog | never | 0 | STARVED |

## Last 10 heartbeats

| # | Time | Goal | Output | Type |
|---|---|---|---|---|
| 1 | 2026-12-21 09:30 | G1 | Formats compared | Research |
| 2 | 2026-12-20 10:00 | G1 | Data model | Prototype |
| 3 | 2026-12-19 14:00 | G2 | Borrowing notes | Research |

## Baton

- **Current baton**: Write a parser
- **Beats waited**: 1
- **Source**: G1
`;

const config = { timeZone: "Asia/Shanghai" };
const open = (pulse, files = { "GOALS.md": GOALS }) =>
  Workspace.open({ ...files, "PULSE.md": pulse }, { config });
const at = (time) => Date.parse(`2026-12-${time}+08:00`);

function expectImported(workspace, baton = "为 HTML 书签写解析脚本") {
  const { state } = workspace;
  expect(state.problems).toEqual([]);
  expect(state.batons).toEqual([{ goal: "G1", text: baton, waitedBeats: 1 }]);
  expect(state.history).toMatchObject([
    { at: at("19T14:00"), goal: "G2", type: "research" },
    { at: at("20T10:00"), goal: "G1", type: "prototype" },
    { at: at("21T09:30"), goal: "G1", type: "research" },
  ]);
  expect(["G1", "G2", "G3"].map((id) => workspace.goal(id))).toMatchObject([
    { served: 4, health: "ok", lastServedAt: at("21T09:30") },
    { served: 2, health: "cold", lastServedAt: at("19T14:00") },
    { served: 0, health: "starved" },
  ]);
}

describe("another program's pulse", () => {
  test.each(Object.entries(SAVED_AS))("in %s is imported once and backed up", async (_, save) => {
    const workspace = await open(save(PULSE));
    expectImported(workspace);
    const { state } = workspace;
    await workspace.read();
    await workspace.write();
    await workspace.read();
    expect(workspace.state).toBe(state);
    expect(workspace.bytes("PULSE.backup.md")).toEqual(save(PULSE));
    expect(workspace.text("PULSE.md")).toContain("| G1 | 为 HTML 书签写解析脚本 | current");
  });

  test("in English, newest first, is imported alike", async () => {
    expectImported(await open(ENGLISH), "Write a parser");
  });

  test.each([
    "2026/12/$1 $2",
    "2026年12月$1日 $2",
    "$1.12.2026 $2",
    "12/$1/2026 $2:00",
    "Dec $1, 2026 $2",
    "2026-12-$1T$2:00+08:00",
  ])("may write its times as %s", async (format) => {
    expectImported(await open(PULSE.replace(/2026-12-(\d\d) (\d\d:\d\d)/g, format)));
  });

  test.each([
    ["2026-12-20 10:00", "01/02/2026", /line 24: "01\/02\/2026" is not a time with one meaning/],
    ["| 类型 |", "| 类型 | 备注 |", /line 21: this table is not imported/],
  ])("with %s as %s gets a message with the line", async (from, to, message) => {
    const { state } = await open(PULSE.replace(from, to));
    expect(state.problems).toEqual([expect.stringMatching(message)]);
    expect(state.batons).toHaveLength(1);
  });

  test("keeps its history for goals that are written down later", async () => {
    const workspace = await open(PULSE, {});
    await workspace.write();
    workspace.save("GOALS.md", GOALS);
    await workspace.read();
    expectImported(workspace);
  });

  test("adds only what is new when that program writes again, and no backup is overwritten", async () => {
    const workspace = await open(PULSE);
    await workspace.write();
    workspace.save("PULSE.md", `${PULSE}\n`);
    await workspace.write();
    expect(workspace.text("PULSE.md")).toBe(`${PULSE}\n`);
    await workspace.read();
    await workspace.write();
    expectImported(workspace);
    expect(workspace.text("PULSE.backup.md")).toBe(PULSE);
    expect(workspace.text("PULSE.backup-2.md")).toBe(`${PULSE}\n`);
  });

  test("that is illegible is reported and still backed up", async () => {
    const bytes = Buffer.from([0xc9, 0xcf, 0xb4, 0xce]);
    const workspace = await open(bytes);
    await workspace.write();
    expect(workspace.state.problems).toEqual([expect.stringMatching(/neither UTF-8/)]);
    expect(workspace.bytes("PULSE.backup.md")).toEqual(bytes);
  });
});

test("the view has its five parts, in which users' text stays text", async () => {
  const nasty = "a | b\n# c <!-- `d` \\";
  const workspace = await Workspace.open({}, { goals: [{ id: "x|y", title: nasty }] });
  workspace.serve({ summary: nasty, baton: nasty });
  await workspace.write();
  const view = workspace.text("PULSE.md");
  const blocks = parseBlocks(view, "PULSE.md");
  const ofType = (type) => blocks.filter((block) => block.type === type);
  expect(view).toContain(VIEW_MARKER);
  expect(ofType("heading").map(textOf)).toEqual([
    "Pulse",
    "Last beat",
    "Goal health",
    "Last ten beats",
    "Rules",
    "Baton",
  ]);
  expect(ofType("table")).toHaveLength(3);
  for (const {
    children: [header, row],
  } of ofType("table")) {
    expect(row.children).toHaveLength(header.children.length);
    expect(row.children.map(textOf)).toContain(nasty.replace("\n", " "));
  }
  const { ino } = statSync(workspace.path("PULSE.md"));
  await workspace.write();
  expect(statSync(workspace.path("PULSE.md")).ino).toBe(ino);
  expect(readdirSync(workspace.path(""))).toEqual(["PULSE.md"]);
});
