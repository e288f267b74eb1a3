import type { Mind } from "../../runtime/mind.js";
import {
  runRounds,
  userMessage,
  type Round,
  type RunEnd,
  type UserMessage,
} from "../common/rounds.js";

/** The part of a step that {@link untilDone} reads. */
export interface AiStep {
  /** Why the model stopped writing. */
  readonly finishReason: string;
  /** Its text, its tool calls and their results. */
  readonly content: readonly { readonly type: string; readonly toolCallId?: string }[];
}

/** The part of the result of `generateText` or `streamText` that {@link untilDone} reads. */
export interface AiResult {
  /** The steps that were taken. */
  readonly steps: readonly AiStep[] | PromiseLike<readonly AiStep[]>;
  /** In version 6, it holds the new messages. */
  readonly response: object;
  /** In version 7, the new messages. */
  readonly responseMessages?: readonly unknown[] | PromiseLike<readonly unknown[]>;
}

const CUT_SHORT = ["tool-calls", "length", "content-filter", "error"];

function endingOf(step: AiStep | undefined): Round<unknown>["ending"] {
  if (!step) return "cut";
  const idsOf = (...types: string[]) =>
    step.content.filter(({ type }) => types.includes(type)).map((part) => part.toolCallId);
  const answered = idsOf("tool-result", "tool-error");
  if (idsOf("tool-call").some((id) => !answered.includes(id))) return "paused";
  // Some providers say "stop" after a tool call, where it was `stopWhen` that ended the round.
  const endsInResult = ["tool-result", "tool-error"].includes(step.content.at(-1)?.type ?? "");
  return endsInResult || CUT_SHORT.includes(step.finishReason) ? "cut" : "stopped";
}

async function newMessages(result: AiResult): Promise<readonly unknown[]> {
  const response = result.response as PromiseLike<{ messages: readonly unknown[] }>;
  return (await result.responseMessages) ?? (await response).messages;
}

/**
 * Calls `round` with the conversation so far, and again with the gate's refusal for as long as the
 * model stops with work unproved. `round` generates or streams; a stream is read to its end. An
 * abort or `stopWhen` is never overruled. `messages` is the whole conversation, to carry on from.
 */
export async function untilDone<Result extends AiResult, Message = never>(
  mind: Mind,
  prompt: string | readonly Message[],
  round: (messages: NoInfer<Message | UserMessage>[]) => Result | PromiseLike<Result>,
): Promise<
  RunEnd<Result> & {
    /** The whole conversation. */
    readonly messages: (Message | UserMessage)[];
  }
> {
  const messages: (Message | UserMessage)[] =
    typeof prompt === "string" ? [userMessage(prompt)] : [...prompt];
  const end = await runRounds(mind, async (refusal) => {
    if (refusal) messages.push(refusal);
    const result = await round([...messages]);
    const steps = await result.steps;
    messages.push(...((await newMessages(result)) as Message[]));
    return { result, ending: endingOf(steps.at(-1)) };
  });
  return { ...end, messages };
}
