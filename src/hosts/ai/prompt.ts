// How the briefing and the advice get into the prompt of one step.
import { paragraphs } from "../common/bridge.js";
import type { RecentCalls } from "../common/recent-calls.js";

interface Output {
  readonly type: string;
  readonly value?: unknown;
}

interface Part {
  readonly toolCallId?: string;
  readonly output?: Output;
}

export interface Message {
  readonly role: string;
  readonly content: string | readonly Part[];
}

export type Instructions = string | Message | readonly Message[] | undefined;

export const systemMessage = (content: string): Message => ({ role: "system", content });

/** What each set of briefed instructions was made from. */
const originals = new WeakMap<object, Instructions>();

export function withBriefing(instructions: Instructions, briefing: string): readonly Message[] {
  const isText = typeof instructions !== "object";
  const text = paragraphs(isText ? instructions : "", briefing);
  const briefed = [
    ...(isText ? [] : [instructions].flat()),
    ...(text ? [systemMessage(text)] : []),
  ];
  originals.set(briefed, instructions);
  return briefed;
}

/** Version 7 carries a step's instructions over to the next, stale briefing and all. */
export function withoutBriefing(instructions: Instructions): Instructions {
  const isBriefed = typeof instructions === "object" && originals.has(instructions);
  return isBriefed ? originals.get(instructions) : instructions;
}

function append({ type, value, ...rest }: Output, text: string): Output {
  if (type === "content") return { ...rest, type, value: [value, { type: "text", text }].flat() };
  return {
    ...rest,
    type: type.startsWith("error") ? "error-text" : "text",
    value: paragraphs(typeof value === "string" ? value : JSON.stringify(value), text),
  };
}

/** Advice quotes a tool's error, so it goes beside the newest results and never into the instructions. */
export function withAdvice(
  messages: readonly Message[],
  advice: RecentCalls<string>,
): readonly Message[] {
  const index = messages.findLastIndex(({ role }) => role === "tool");
  const results = messages[index];
  if (!results || typeof results.content === "string") return messages;
  const content = results.content.map((part) => {
    const text = advice.take(part.toolCallId);
    return text && part.output ? { ...part, output: append(part.output, text) } : part;
  });
  return messages.with(index, { ...results, content });
}
