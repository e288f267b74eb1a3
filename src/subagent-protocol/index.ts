/**
 * The contract between a main agent and those it sends out: what they may say and do, an inbox that
 * loses no result, and a board of who may write where.
 *
 * @module conatus/subagent-protocol
 */
export { findSubagent, isLive, listSubagents } from "./agents.js";
export { answerBlocker, type AnswerInput } from "./blockers.js";
export { type Due, type DueInput, type DueReason, reportDue } from "./cadence.js";
export {
  type ClaimInput,
  type ClaimOutcome,
  claimPaths,
  type ClaimSelection,
  releaseClaims,
  renewClaims,
  type RenewInput,
} from "./claims.js";
export { createSubagentConfig, type ExpectedFailure, type SubagentConfig } from "./config.js";
export {
  type CancelInput,
  cancelSubagent,
  type PingIntervalInput,
  setPingInterval,
} from "./direct.js";
export {
  type AcknowledgeInput,
  acknowledgeReports,
  checkSubagentStop,
  type InboxReader,
  readInbox,
} from "./inbox.js";
export { parseReport } from "./parse-report.js";
export type { Receipt } from "./receipt.js";
export {
  addressReport,
  proofNeeded,
  type ProofRequest,
  receiveReport,
  type ReportInput,
} from "./receive.js";
export { type SpawnInput, type SpawnOutcome, spawnSubagent } from "./spawn.js";
export {
  type Blocker,
  type Claim,
  type ClaimsBoard,
  createSubagentState,
  type EndReason,
  type InboxItem,
  type SpawnCount,
  type Subagent,
  type SubagentState,
  type SubagentStatus,
} from "./state.js";
export { nextSupervisionAt, superviseSubagents } from "./supervise.js";
export {
  checkSubagentCall,
  recordSubagentCall,
  type SubagentCall,
  type SubagentCallResult,
} from "./tool-calls.js";
export {
  type AbortPayload,
  type AbortReason,
  type Attention,
  type BlockerPayload,
  type CompletePayload,
  type ProgressPayload,
  type Report,
  type ReportContent,
  reportJsonSchema,
  reportSchema,
} from "./wire.js";
