import { counted, oneLine, truncate } from "../../core/text.js";
import { CEILING, FLOOR } from "../../needs-engine/formulas.js";
import { percent, sum, wakesOf, type LedgerSummary } from "../../testing/summary/summary.js";
import { columns } from "../output.js";
import { describePeriod, EMPTY, figure, perDay } from "./wording.js";

const BLOCKS = "▁▂▃▄▅▆▇█";
const SPARK_CHARS = 30;
const MAX_LESSONS = 5;

const label = (text: string) => truncate(oneLine(text), 56);

/** A need's daily means in one line, several days to a character if need be. */
function sparkline({ byDay }: LedgerSummary["needs"][number]): string {
  const daysPerChar = Math.ceil(byDay.length / SPARK_CHARS);
  return Array.from({ length: Math.ceil(byDay.length / daysPerChar) }, (_, index) => {
    const days = byDay.slice(index * daysPerChar, (index + 1) * daysPerChar);
    const means = days.flatMap((levels) => levels?.[1] ?? []);
    const share = (sum(means) / means.length - FLOOR) / (CEILING - FLOOR);
    return BLOCKS[Math.round(share * (BLOCKS.length - 1))] ?? " ";
  }).join("");
}

function overview(summary: LedgerSummary): string[][] {
  const { totals } = summary;
  const wakes = wakesOf(totals);
  const list = (...counts: [number, string][]) =>
    counts.flatMap(([count, word]) => (count > 0 ? `${figure(count)} ${word}` : [])).join(", ") ||
    "none";
  return [
    [
      "Wakes",
      `${figure(wakes)}, ${perDay(wakes, summary)} a day, ${percent(totals.blocked, wakes)} blocked`,
    ],
    [
      "Actions",
      list(
        [totals.proposed, "proposed"],
        [totals.proved, "proved"],
        [totals.deferred, "deferred"],
        [totals.expired, "expired"],
      ),
    ],
    [
      "Claims",
      list(
        [totals.proved - totals.lowTrust, "checked"],
        [totals.lowTrust, "taken on trust"],
        [totals.refusedProofs, "refused"],
      ),
    ],
    [
      "Guard",
      list(
        [totals.admitted, "admitted"],
        [totals.denied, "refused"],
        [totals.observed, "observed"],
      ),
    ],
  ];
}

/** A summary for a terminal. */
export function describeSummary(summary: LedgerSummary, title: string): string {
  const { days, needs, goals, lessons, warnings } = summary;
  if (days.length === 0) return EMPTY;
  const table = (heading: string, rows: string[][]) =>
    rows.length > 0 ? [`${heading}\n${columns(rows)}`] : [];
  return [
    ...table(`${oneLine(title)}: ${describePeriod(summary)}`, overview(summary)),
    ...table(
      `Needs, mean satisfaction of ${CEILING}`,
      needs.map((need) => [
        label(need.id),
        need.mean.toFixed(1),
        sparkline(need),
        `served ${figure(need.served)}`,
      ]),
    ),
    ...table(
      "Goals",
      goals.map(({ title, proved, proposed }) => [
        label(title),
        `${figure(proved)} of ${figure(proposed)} proved`,
      ]),
    ),
    ...table(
      lessons.length > MAX_LESSONS ? `Lessons, ${MAX_LESSONS} of ${lessons.length}` : "Lessons",
      lessons
        .slice(0, MAX_LESSONS)
        .map(({ symptom, byDay, helped }) => [
          label(symptom),
          `met ${figure(sum(byDay))}, helped ${figure(helped)}`,
        ]),
    ),
    [
      warnings.length > 0 ? counted(warnings.length, "warning") : "No warnings.",
      ...warnings.map(({ problem, fix }) => `  ${problem}\n    ${fix}`),
    ].join("\n"),
  ].join("\n\n");
}
