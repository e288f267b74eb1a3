import type { Command } from "commander";
import * as z from "zod";
import { ConatusError } from "../../core/error.js";
import { oneLine } from "../../core/text.js";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../core/time.js";
import { instantOf, localDateTime } from "../../core/zone.js";
import { EXIT } from "../exit-codes.js";
import { withMind } from "../mind-command.js";
import { columns, show, showOutcome } from "../output.js";

const UNITS: Record<string, number> = { m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS };
const WHEN = 'a delay (30m, 4h, 2d, 1w) or a time ("2026-03-01 09:00", in the mind\'s zone)';

function parseDue(due: string, now: number, timeZone: string): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?) ?([mhdw])$/.exec(due) ?? [];
  if (count) return now + Math.round(Number(count) * (UNITS[unit] ?? 0));
  const iso = due.length === 10 ? `${due}T00:00` : due.replace(" ", "T");
  if (!z.iso.datetime({ offset: true, local: true }).safeParse(iso).success)
    throw new ConatusError("invalid_input", `"${due}" is not a due time.`, `Give ${WHEN}.`);
  return /(?:Z|[+-]\d\d:\d\d)$/.test(iso)
    ? Date.parse(iso)
    : instantOf(Date.parse(`${iso}Z`), timeZone);
}

export function addFollowUp(program: Command): void {
  const followUp = program.command("follow-up").description("add, list and close reminders");
  followUp
    .command("add")
    .description("set a reminder, which weighs on a need once it is due")
    .argument("<need>", "the need that it weighs on, such as closure")
    .argument("<text>", "what to come back to")
    .requiredOption("--due <when>", WHEN)
    .option("--owner", "the owner set it, so it never expires")
    .action(
      withMind<{ due: string; owner?: boolean }>(async ({ mind, runtime, json, args, flags }) => {
        const [need = "", text = ""] = args;
        const { timeZone } = runtime.settings;
        const dueAt = parseDue(flags.due, Date.now(), timeZone);
        const outcome = await mind.needs.followUp({ need, text, dueAt, byOwner: flags.owner });
        return showOutcome(
          json,
          outcome,
          (added) =>
            `Added ${added.followUp.id}, due ${localDateTime(dueAt, timeZone)} (${timeZone}).`,
        );
      }),
    );
  followUp
    .command("list")
    .description("show the open follow-ups, the soonest first")
    .action(
      withMind(async ({ mind, runtime: { settings }, json }) => {
        await show(
          json,
          await mind.needs.followUps(),
          (open) =>
            columns(
              open.map(({ id, dueAt, need, text }) => [
                id,
                localDateTime(dueAt, settings.timeZone),
                need,
                oneLine(text),
              ]),
            ) || "No follow-up is open.",
        );
        return EXIT.ok;
      }),
    );
  followUp
    .command("done")
    .description("close a follow-up")
    .argument("<id>", "such as f-1")
    .action(
      withMind(async ({ mind, json, args: [id = ""] }) =>
        showOutcome(json, await mind.needs.closeFollowUp(id), `Closed ${id}.`),
      ),
    );
}
