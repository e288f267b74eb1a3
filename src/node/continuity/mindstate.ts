import { describeTrajectory, THREAD_NAMES } from "../../continuity/briefing.js";
import type { Cognition, ContinuityState, Reality, Thread } from "../../continuity/state.js";
import { localDateTime } from "../../core/zone.js";
import { hashOf, type BeforeWrite } from "../goals/file-content.js";
import { markdownText, VIEW_MARKER } from "../markdown.js";
import { encodingOf, readBytes, replaceFile } from "../text-file.js";

export const MINDSTATE_FILE = "MINDSTATE.md";

type When = (at: number) => string;

const thread = ({ kind, id, text }: Thread) => `Open ${THREAD_NAMES[kind]} ${id}: ${text}`;

function realityLines(reality: Reality, when: When): string[] {
  const { files, diskUsedPercent, hostAlive, threads, threadCount } = reality;
  return [
    `Refreshed: ${when(reality.at)}`,
    `Temperature: ${reality.temperature}`,
    ...reality.needs.map(
      ({ id, satisfaction, trend }) => `Need ${id}: ${satisfaction.toFixed(2)}, ${trend}`,
    ),
    `Critical: ${reality.critical.join(", ") || "none"}`,
    ...threads.map(thread),
    ...(threadCount > threads.length ? [`Open in all: ${threadCount}`] : []),
    `Files changed: ${files.truncated ? "at least " : ""}${files.count}`,
    ...files.paths.map((path) => `Changed: ${path}`),
    ...(diskUsedPercent === null ? [] : [`Disk used: ${diskUsedPercent}%`]),
    ...(hostAlive === null ? [] : [`Host: ${hostAlive ? "running" : "not running"}`]),
    ...reality.warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function cognitionLines(cognition: Cognition, when: When): string[] {
  const { notes } = cognition;
  return [
    `Frozen: ${when(cognition.at)}${cognition.idle ? ", by the watchdog" : ""}`,
    `Temperature: ${cognition.temperature}`,
    `Trajectory: ${describeTrajectory(cognition) || "nothing was proved"}`,
    ...cognition.threads.map(thread),
    ...(notes ? [`Notes of ${when(notes.at)}: ${notes.text}`] : []),
  ];
}

export function renderMindstate({ reality, cognition }: ContinuityState, timeZone: string): string {
  const when: When = (at) => localDateTime(at, timeZone);
  const section = (name: string, lines: readonly string[] | null | undefined) =>
    `## ${name}\n\n${lines?.length ? lines.map((line) => `- ${markdownText(line)}`).join("\n") : "None."}\n`;
  return [
    `# MINDSTATE\n\n${VIEW_MARKER}\n\nA view: edits are overwritten. Times are in ${markdownText(timeZone)}.\n`,
    section("reality", reality && realityLines(reality, when)),
    section("cognition", cognition && cognitionLines(cognition, when)),
    section(
      "forecast",
      cognition?.forecasts.map(({ dueAt, text, verdict }) => `${when(dueAt)}, ${verdict}: ${text}`),
    ),
  ].join("\n");
}

/** Someone else's file is first copied to a name made from its content, so no copy replaces another. */
export async function writeMindstate(
  path: string,
  view: string,
  beforeBackup: BeforeWrite,
): Promise<void> {
  const bytes = await readBytes(path);
  const present = bytes && new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (present === view) return;
  if (bytes && !present?.includes(VIEW_MARKER)) {
    const backup = path.replace(/\.md$/, `.backup-${hashOf(bytes).slice(0, 12)}.md`);
    await beforeBackup(backup, bytes);
    await replaceFile(backup, bytes);
  }
  await replaceFile(path, view);
}
