import * as z from "zod";
import { oneLine } from "../../core/text.js";
import { owedActions } from "../../mind/briefing.js";
import { status } from "../../mind/status.js";
import { defineTool, say } from "./definition.js";

const section = (label: string, items: readonly string[]) =>
  items.length > 0 ? [`${label}:`, ...items.map((item) => `- ${oneLine(item)}`)].join("\n") : "";

export const statusTool = defineTool({
  name: "conatus_status",
  description: "See your open actions and the proof they need, and how everything else stands.",
  readOnly: true,
  isFor: () => true,
  input: () => z.strictObject({}),
  async run(_, { mind, runtime, scope }) {
    const step = await runtime.store.read();
    const { resting, deferred, needs, goals, subagents, warnings } = status(step, scope);
    const lists = {
      Deferred: deferred.map(({ id, title }) => `[${id}] ${title}`),
      "Needs, from 0.5 to 3": needs.map((need) => `${need.id} ${need.satisfaction.toFixed(1)}`),
      Goals: goals.map(({ title, status, health }) => `${title} (${status}, ${health})`),
      "Sub-agents": subagents.map(({ id, status }) => `${id} (${status})`),
      Warnings: warnings,
    };
    const sections = [
      owedActions(step, scope).length === 0 && "No action is pending.",
      await mind.briefing(),
      resting && `Beats rest: ${resting}.`,
      ...Object.entries(lists).map(([label, items]) => section(label, items)),
    ];
    return say(sections.filter(Boolean).join("\n\n"));
  },
});
