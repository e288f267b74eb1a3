import type { Command } from "commander";
import { localDateTime } from "../../core/zone.js";
import type { Beat } from "../../mind/beat.js";
import { EXIT } from "../exit-codes.js";
import { withMind } from "../mind-command.js";
import { columns, show } from "../output.js";

const PROOF_FLAGS = {
  file_created: "--file-created <path>",
  file_modified: "--file-modified <path>",
  self_report: '--self-report "<what you did>"',
};

/** The commands that close these actions, for an agent that has only a shell. */
function howToClose({ actions }: Beat): string {
  const kinds = new Set<string>(actions.flatMap(({ accepts }) => accepts.map(({ kind }) => kind)));
  const proofs = Object.entries(PROOF_FLAGS).filter(([kind]) => kinds.has(kind));
  return columns([
    ...proofs.map(([, flags]) => [`conatus complete <id> ${flags}`]),
    ...(actions.some(({ forced }) => !forced) ? [['conatus defer <id> "<reason>"']] : []),
  ]);
}

export function addBeat(program: Command): void {
  program
    .command("beat")
    .description("say what the agent should do now")
    .option(
      "--urgent <title>",
      "something that cannot wait; repeat for more",
      (title, titles: string[] = []) => [...titles, title],
    )
    .addHelpText(
      "after",
      '\nExits with 4 when it rests, so that cron can skip the model:\n  briefing=$(conatus beat) && my-agent "$briefing"',
    )
    .action(
      withMind<{ urgent?: string[] }>(async ({ mind, runtime, json, flags }) => {
        const beat = await mind.beat({ urgent: flags.urgent?.map((title) => ({ title })) });
        const { timeZone } = runtime.settings;
        await show(json, beat, () =>
          beat.status === "rest"
            ? `${beat.briefing} Next beat: ${localDateTime(beat.nextBeatAt, timeZone)} (${timeZone}).`
            : `${beat.briefing}\n${howToClose(beat)}`.trimEnd(),
        );
        return beat.status === "rest" ? EXIT.rest : EXIT.ok;
      }),
    );
}
