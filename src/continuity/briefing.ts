import { oneLine } from "../core/text.js";
import { describeDuration } from "../core/time.js";
import type { Context } from "../core/transition.js";
import type { Boot } from "./boot.js";
import type { ContinuityConfig } from "./config.js";
import type { Cognition, Forecast, Reality, Thread } from "./state.js";

type Findings = Omit<Boot, "briefing">;

const SHOWN = { threads: 8, names: 5 };
export const THREAD_NAMES: Record<Thread["kind"], string> = {
  action: "action",
  baton: "baton",
  subagent: "sub-agent",
  follow_up: "follow-up",
};

function some(names: readonly string[], count = names.length): string {
  const shown = names.slice(0, SHOWN.names);
  return shown.join(", ") + (count > shown.length ? ` and ${count - shown.length} more` : "");
}

const listed = (label: string, items: readonly string[]) =>
  items.length > 0 ? [label, ...items.map((item) => `- ${item}`)] : [];

export const describeTrajectory = ({ trajectory }: Cognition) =>
  trajectory.map(({ name, count }) => `${name} (${count})`).join(", ");

function openThreads({ threads, threadCount }: Reality, now: number): string[] {
  const lines = threads.slice(0, SHOWN.threads).map(({ kind, id, text, dueAt }) => {
    const due =
      dueAt === undefined
        ? ""
        : dueAt > now
          ? `, due in ${describeDuration(dueAt - now)}`
          : ", due";
    return `${THREAD_NAMES[kind]} [${id}]${due}: ${text}`;
  });
  return threadCount > lines.length ? [...lines, `and ${threadCount - lines.length} more`] : lines;
}

function changes({ reality, cognition, drift }: Findings): string[] {
  const { files, critical, threads, threadCount } = reality;
  // The watchdog froze an idle session hours after it ended, so the agent never saw those needs.
  const known = cognition && !cognition.idle ? cognition.critical : [];
  const fallen = critical.filter((id) => !known.includes(id));
  // With only some of the threads at hand, one that is not among them may still be open.
  const ended = (threadCount > threads.length ? [] : (cognition?.threads ?? []))
    .filter((left) => !threads.some(({ kind, id }) => kind === left.kind && id === left.id))
    .map(({ id, text }) => `[${id}] ${text}`);
  return [
    cognition && drift && `temperature: ${cognition.temperature} then, ${reality.temperature} now`,
    fallen.length > 0 && `now critical: ${some(fallen)}`,
    ended.length > 0 && `no longer open: ${some(ended)}`,
    files.count > 0 && `files: ${some(files.paths, files.count)}`,
    files.truncated && "the workspace is too large to search in full for changed files",
  ].flatMap((line) => (line ? [line] : []));
}

function verdicts(forecasts: readonly Forecast[]): string {
  return (["held", "prevented", "missed"] as const)
    .flatMap((verdict) => {
      const ids = forecasts.filter((forecast) => forecast.verdict === verdict).map(({ id }) => id);
      return ids.length > 0 ? `${ids.length} ${verdict} (${some(ids)})` : [];
    })
    .join("; ");
}

/** Each fact is one line, so that users' text cannot pass for another. */
export function briefBoot(
  found: Findings,
  unfrozenWork: boolean,
  { now, config: { texts } }: Context<ContinuityConfig>,
): string {
  const { awayMs, trust, resumption, reality, cognition } = found;
  const notes = cognition?.notes;
  return [
    awayMs !== null && `${texts.away} ${describeDuration(awayMs)}.`,
    texts[trust],
    cognition && (unfrozenWork ? texts.unfrozen : cognition.idle && texts.idle),
    cognition?.trajectory[0] && `${texts.trajectory} ${describeTrajectory(cognition)}.`,
    notes && `${texts.notes} (${describeDuration(now - notes.at)} old): ${notes.text}`,
    ...listed(texts.open, openThreads(reality, now)),
    ...listed(texts.changed, changes(found)),
    cognition && resumption && `${texts.forecasts} ${verdicts(cognition.forecasts)}.`,
    ...reality.warnings.map((warning) => `${texts.warning} ${warning}`),
  ]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join("\n");
}
