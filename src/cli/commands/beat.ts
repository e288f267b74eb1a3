import type { Command } from "commander";
import { localDateTime } from "../../core/zone.js";
import type { Beat } from "../../mind/beat.js";
import { EXIT } from "../exit-codes.js";
import { withMind } from "../mind-command.js";
import { show } from "../output.js";
import { howToComplete } from "./how-to-complete.js";

function describeWork({ briefing, actions }: Beat): string {
  const defer = actions.some(({ forced }) => !forced) ? ['  conatus defer <id> "<reason>"'] : [];
  return `${briefing}\n\n${["Commands:", ...howToComplete(actions), ...defer].join("\n")}`;
}

export function addBeat(program: Command): void {
  program
    .command("beat")
    .description("say what the agent should do now")
    .option(
      "--urgent <title>",
      "something that cannot wait; repeat for more",
      (title, titles?: string[]) => [...(titles ?? []), title],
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
            : describeWork(beat),
        );
        return beat.status === "rest" ? EXIT.rest : EXIT.ok;
      }),
    );
}
