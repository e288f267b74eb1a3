export { compactLessons, type LessonMerge } from "./compact.js";
export { createReflectorConfig, type ReflectorConfig } from "./config.js";
export {
  archiveLesson,
  type LessonRef,
  pinLesson,
  restoreLesson,
  switchOffLessons,
  unpinLesson,
} from "./curate.js";
export type { ErrorClass, FailureCause, MistakeClass } from "./error-class.js";
export { type Failure, type Fingerprint, fingerprint, type ToolFailure } from "./fingerprint.js";
export type { Guidance } from "./guidance.js";
export { describeLesson } from "./lesson-text.js";
export { type ObservationResult, observeTool, type ToolObservation } from "./observe.js";
export { type Program, readFailure, type ToolResult } from "./read-failure.js";
export {
  recordReflection,
  type Reflect,
  type Reflection,
  type ReflectionRequest,
} from "./reflection.js";
export {
  briefLessons,
  type LessonSearchOptions,
  nourish,
  type Nourishment,
  searchLessons,
} from "./search.js";
export {
  type ArchiveReason,
  createReflectorState,
  type FailureStreak,
  type Lesson,
  type ObservedFix,
  type ReflectorState,
} from "./state.js";
export { type ReflectorStatus, reflectorStatus } from "./status.js";
