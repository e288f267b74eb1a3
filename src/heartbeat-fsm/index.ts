/**
 * Shares an agent's attention among long-term goals, so that every beat ends in something tangible.
 *
 * @module heartbeat-fsm
 */
export type {
  AcceptedDelivery,
  Assignment,
  BeatMode,
  BeatPhase,
  BeatProgress,
  BeatRecord,
  BeatWork,
  DecidingRule,
  UnprovedOutcome,
  UrgentWork,
  VarietyRule,
} from "./beat.js";
export { createHeartbeatConfig, type EffortConfig, type HeartbeatConfig } from "./config.js";
export { confirmFileWrites } from "./credit.js";
export { countToolUse } from "./effort.js";
export type { Baton, Goal, GoalStatus, Subtask } from "./goal.js";
export {
  addGoal,
  finishGoal,
  type GoalInput,
  type GoalWait,
  releaseGoal,
  removeGoal,
  waitGoal,
} from "./goals.js";
export type { GoalHealth } from "./health.js";
export type { PulseImport } from "./import-pulse.js";
export type { Delivery } from "./inspect.js";
export {
  type BeatCompletion,
  type BeatReceipt,
  completeBeat,
  startBeat,
  type StartedBeat,
} from "./machine.js";
export {
  acknowledgeNotices,
  dueNotices,
  type Notice,
  type NoticeFate,
  postNotice,
} from "./notices.js";
export type { BeatOutput, NoticeInput, NoticeLevel, OutputType } from "./output.js";
export { type BeatStart, type BeatStep, stepBeat } from "./phases.js";
export {
  createHeartbeatState,
  type FileWrite,
  type HeartbeatContext,
  type HeartbeatState,
  type OutboxEntry,
} from "./state.js";
export { type GoalReport, type HeartbeatStatus, heartbeatStatus, listGoals } from "./status.js";
export { type GoalDefinition, type GoalFiles, syncGoals } from "./sync.js";
export type { HeartbeatTexts } from "./texts.js";
export { endUnprovedBeat } from "./unproved.js";
