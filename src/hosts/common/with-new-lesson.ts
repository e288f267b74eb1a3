import { describeLesson } from "../../reflector/lesson-text.js";
import type { Lesson } from "../../reflector/state.js";
import type { Mind } from "../../runtime/mind.js";
import { paragraphs } from "./bridge.js";

/**
 * The advice on a call, with the lesson that it has just taught. For hosts that brief the model only
 * once a turn, where a new lesson would otherwise wait for a third failure.
 */
export async function withNewLesson(
  mind: Mind,
  observe: () => Promise<string | undefined>,
): Promise<string> {
  const lessons: string[] = [];
  const stopListening = mind.on("lesson.learned", ({ lesson }) => {
    lessons.push(describeLesson(lesson as Lesson));
  });
  const advice = await observe().finally(stopListening);
  return paragraphs(...lessons, advice);
}
