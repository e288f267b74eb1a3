import { scopeKey } from "../../core/scope.js";
import { describeLesson } from "../../reflector/lesson-text.js";
import { keyOf } from "../../reflector/observe.js";
import { safeName } from "../../reflector/safe-text.js";
import type { Lesson } from "../../reflector/state.js";
import type { Mind } from "../../runtime/mind.js";
import type { ToolCall } from "../../runtime/tool-calls.js";
import { paragraphs } from "./bridge.js";

/**
 * The advice on a call, with the lesson that it has just taught. For hosts that brief the model only
 * once a turn, where a new lesson would otherwise wait for a third failure.
 */
export async function withNewLesson(
  mind: Mind,
  call: ToolCall,
  observe: () => Promise<string | undefined>,
): Promise<string> {
  const lessons: string[] = [];
  // Other chats and tools are observed meanwhile. A lesson follows the failure that taught it.
  let isOurs = false;
  const stopListening = mind.on("*", ({ type, scope, tool, lesson }) => {
    if (type === "tool.failed")
      isOurs = scope === keyOf(scopeKey(mind.scope)) && tool === safeName(call.tool);
    if (type === "lesson.learned" && isOurs) lessons.push(describeLesson(lesson as Lesson));
  });
  const advice = await observe().finally(stopListening);
  return paragraphs(...lessons, advice);
}
