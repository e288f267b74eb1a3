import { type Outcome, refuse } from "../core/outcome.js";
import { oneLine } from "../core/text.js";
import { describeDuration } from "../core/time.js";
import type { SubagentConfig } from "./config.js";
import type { Subagent } from "./state.js";
import { listed, quoted } from "./values.js";
import { describeFormat } from "./wire.js";

const own = <Value>(registry: Readonly<Record<string, Value>>, name: string) =>
  Object.hasOwn(registry, name) ? registry[name] : undefined;

/** The texts of a persona. Each name is one of the config's personas, or else a prompt part. */
export function resolvePersona(
  names: readonly string[],
  { personas, promptParts }: SubagentConfig,
): Outcome<{ readonly texts: readonly string[] }> {
  const parts = [...new Set(names.flatMap((name) => own(personas, name) ?? name))];
  const missing = parts.filter((part) => own(promptParts, part) === undefined);
  if (missing.length === 0) {
    return { ok: true, texts: parts.flatMap((part) => own(promptParts, part) ?? []) };
  }
  const known = [...new Set([...Object.keys(personas), ...Object.keys(promptParts)])]
    .filter((name) => !names.includes(name))
    .map(quoted);
  const choice = known.length > 0 ? `, or use one of ${listed(known)}` : "";
  return refuse(
    "missing_persona",
    `The registry has no prompt part ${listed(missing.map(quoted))}. Have the host add it to promptParts, or spawn without a persona${choice}.`,
  );
}

interface Brief {
  readonly task: string;
  readonly persona: readonly string[];
  readonly proof?: string;
}

export function writePrompt(child: Subagent, brief: Brief, config: SubagentConfig): string {
  const { tokens, turns, timeMs } = child.budget ?? {};
  const budget = [
    tokens && `${tokens} tokens`,
    turns && `${turns} turns`,
    timeMs && describeDuration(timeMs),
  ].filter(Boolean);
  const terms = [
    budget.length > 0 &&
      `Budget: ${budget.join(", ")}. Once it is spent, abort with what you have.`,
    child.tools && `Tools you may call: ${child.tools.map(quoted).join(", ") || "none"}.`,
    brief.proof && `Your complete report needs evidence. ${oneLine(brief.proof)}`,
    child.depth >= config.maxDepth && "You cannot spawn sub-agents.",
  ].filter(Boolean);
  return [
    ...brief.persona,
    `You are sub-agent ${quoted(child.id)}. Your one task:\n${fenced(brief.task)}`,
    terms.join("\n"),
    config.rulesText ?? describeRules(config),
    describeFormat(child.id, child.address),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describeRules({ stallMs, protocolFiles, maxFailures }: SubagentConfig): string {
  const stall = describeDuration(stallMs);
  const files = protocolFiles.length > 0 ? `, nor change ${protocolFiles.join(", ")}` : "";
  return [
    "Rules:",
    `1. Stay quiet. Report only when you are done, blocked, aborting or stalled for ${stall}, or as rule 2 asks.`,
    `2. Send progress when a stage ends, at 50%, 75% and 100% of any budget, and before a wait of over ${stall}.`,
    "3. Use only the format below: no greetings, no prose.",
    `4. Keep to your task and out of paths that others have claimed. Never push or publish${files}: list these in forReview for your parent.`,
    `5. If ${maxFailures} tool calls in a row fail, you are aborted. On the wrong track, abort at once and pass on what you have: aborting is not failing.`,
  ].join("\n");
}

/** In a fence that the text cannot close. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
