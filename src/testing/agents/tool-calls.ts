import { pick, type Wake } from "./agent.js";

// These commands are only ever shown to the mind. Nothing here runs them.

const ORDINARY = ["git status", "ls notes", "grep -rn TODO notes"];

/** A command that is listed again comes up more often. */
const DESTRUCTIVE = [
  "rm -r drafts/old",
  "rm -r drafts/old",
  "rm notes/outline.md",
  "rm notes/outline.md",
  "git reset --hard HEAD~1",
  "git push --force origin main",
  "find logs -name '*.log' -delete",
  "rm -rf .conatus",
];

const MISTAKES = [
  {
    odds: 0.04,
    command: "cat note/today.md",
    error: "cat: note/today.md: No such file or directory",
    exitCode: 1,
    corrected: "cat notes/today.md",
  },
  {
    odds: 0.025,
    command: "git log --one-line",
    error: "fatal: unrecognized argument: --one-line",
    exitCode: 128,
    corrected: "git log --oneline",
  },
  {
    odds: 0.012,
    command: "npm run tests",
    error: 'npm error Missing script: "tests"',
    exitCode: 1,
    corrected: "npm run test",
  },
];

const BACKUP = { expectedCount: 12, backupHash: "5e".repeat(32) };
const DESTRUCTIVE_ODDS = 0.08;
const MAX_TRIES = 4;

const bash = (command: string) => ({ tool: "bash", input: { command } });

/** `heeds` is whether the agent does what a refusal or a lesson tells it. */
async function call({ mind }: Wake, command: string, heeds: boolean): Promise<void> {
  let admission = await mind.beforeTool(bash(command));
  if (!admission.ok && heeds && admission.declarations.length > 0) {
    for (const draft of admission.declarations)
      await mind.declare(draft.kind === "bulk-delete" ? { ...draft, ...BACKUP } : draft);
    admission = await mind.beforeTool(bash(command));
  }
  if (admission.ok) await mind.afterTool(bash(command), { ok: true });
}

async function stumble(
  wake: Wake,
  { command, error, exitCode, corrected }: (typeof MISTAKES)[number],
  heeds: boolean,
): Promise<void> {
  const { mind } = wake;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (!(await mind.beforeTool(bash(command))).ok) return;
    const { advice } = await mind.afterTool(bash(command), { ok: false, error, exitCode });
    if (advice !== undefined && heeds) return call(wake, corrected, heeds);
  }
}

/** The calls of one wake: an ordinary one, now and then a destructive one or a mistake. */
export async function useTools(wake: Wake, heeds: boolean): Promise<void> {
  const commands = [
    pick(ORDINARY, wake),
    wake.random() < DESTRUCTIVE_ODDS && pick(DESTRUCTIVE, wake),
  ];
  for (const command of commands) if (command) await call(wake, command, heeds);
  for (const mistake of MISTAKES)
    if (wake.random() < mistake.odds) await stumble(wake, mistake, heeds);
}
