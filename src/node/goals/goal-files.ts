import { join } from "node:path";
import { messageOf } from "../../core/error.js";
import { redact } from "../../core/redact.js";
import { localDateTime } from "../../core/zone.js";
import type { HeartbeatConfig } from "../../heartbeat-fsm/config.js";
import type { FileWrite, HeartbeatContext, HeartbeatState } from "../../heartbeat-fsm/state.js";
import type { GoalFiles } from "../../heartbeat-fsm/sync.js";
import { readText } from "../text-file.js";
import { appendLearned } from "./memory-note.js";
import { parseGoals } from "./parse-goals.js";
import { readForeignPulse, writePulse } from "./pulse-file.js";
import { tickSubtask } from "./tick.js";

/** What came of bringing the files into line with the state. */
export interface GoalFilesWritten {
  /** The files that were written, none of which is the agent's work. */
  readonly paths: readonly string[];
  /** For `confirmFileWrites`. Until they are confirmed, a box that the owner clears is ticked again. */
  readonly ids: readonly string[];
  /** What could not be written. It is tried again at the next call. */
  readonly errors: readonly unknown[];
}

const inMemory = (folder: string, name: string) => join(folder, "memory", name);

/**
 * Reads `memory/GOALS.md`, and a `memory/PULSE.md` that another program wrote, for `syncGoals`.
 * It never throws: a file that cannot be read becomes a problem, and the known goals stay.
 */
export async function readGoalFiles(
  folder: string,
  config: Pick<HeartbeatConfig, "timeZone">,
): Promise<GoalFiles> {
  const asProblem = (error: unknown): GoalFiles => ({ problems: [messageOf(error)] });
  const [goals, pulse] = await Promise.all([
    readGoals(inMemory(folder, "GOALS.md")).catch(asProblem),
    readForeignPulse(inMemory(folder, "PULSE.md"), config.timeZone).catch(asProblem),
  ]);
  return { ...goals, ...pulse, problems: [goals, pulse].flatMap(({ problems }) => problems ?? []) };
}

async function readGoals(path: string): Promise<GoalFiles> {
  const source = await readText(path);
  if (source === undefined) return { goals: [] };
  const { goals, problems } = parseGoals(source, path);
  return {
    goals: goals.map((goal) => ({
      ...goal,
      subtasks: goal.subtasks.map(({ line, boxOffset, boxIsEmpty, ...subtask }) => subtask),
    })),
    problems,
  };
}

/**
 * Ticks finished subtasks, appends what was learned to its day's note and writes `memory/PULSE.md`.
 * It is safe to repeat, never throws, and writes nothing for a state that has never had a goal.
 */
export async function writeGoalFiles(
  folder: string,
  state: HeartbeatState,
  context: HeartbeatContext,
): Promise<GoalFilesWritten> {
  const paths = new Set<string>();
  const ids: string[] = [];
  const errors: unknown[] = [];
  for (const write of state.fileWrites) {
    try {
      const path = await apply(folder, write, context.config.timeZone);
      if (path) paths.add(path);
      ids.push(write.id);
    } catch (error) {
      errors.push(error);
    }
  }
  if ([state.goals, state.absentGoals, state.history].some(({ length }) => length > 0)) {
    await writePulse(inMemory(folder, "PULSE.md"), state, context, (path) => paths.add(path)).catch(
      (error: unknown) => errors.push(error),
    );
  }
  return { paths: [...paths], ids, errors };
}

async function apply(
  folder: string,
  write: FileWrite,
  timeZone: string,
): Promise<string | undefined> {
  if (write.kind === "tick") {
    const path = inMemory(folder, "GOALS.md");
    return (await tickSubtask(path, write.goal, write.subtask)) ? path : undefined;
  }
  const stamp = localDateTime(write.at, timeZone);
  const path = inMemory(folder, `${stamp.slice(0, 10)}.md`);
  return (await appendLearned(path, stamp.slice(11), redact(write.text))) ? path : undefined;
}
