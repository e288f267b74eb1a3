/**
 * The mind, which joins the modules, and the types that they share. Runs in Node, Bun, Deno,
 * browsers and edge workers.
 * @module conatus
 */
export { ConatusError } from "./core/error.js";
export { createMind } from "./runtime/create-mind.js";
export { memoryStorage } from "./storage/memory.js";

export type { Accepts, Criterion } from "./core/criteria.js";
export type { DailyHours } from "./core/daily-hours.js";
export type { Outcome, Refusal } from "./core/outcome.js";
export type { Scope } from "./core/scope.js";
export type { SimpleCommand } from "./core/simple-command.js";
export type { Context, MindEvent, Transition } from "./core/transition.js";
export type { Options } from "./core/validate.js";
export type { Action } from "./execution-gate/action.js";
export type { Evidence } from "./execution-gate/evidence.js";
export type { HostRule } from "./guard/calls/host-rules.js";
export type { ToolCall } from "./guard/calls/input.js";
export type { Declaration } from "./guard/declarations/declaration.js";
export type { Beat } from "./mind/beat.js";
export type { MindConfig, ModuleName, StorageConfig } from "./mind/config.js";
export type { LimitsConfig, RestReason } from "./mind/limits.js";
export type { MindStatus } from "./mind/status.js";
export type { BriefingTexts } from "./mind/texts.js";
export type { UrgentItem } from "./mind/urgent.js";
export type { ToolResult } from "./reflector/read-failure.js";
export type { Submission } from "./runtime/actions.js";
export type { ClaimRequest, Claims } from "./runtime/claims.js";
export type { Continuity } from "./runtime/continuity.js";
export type { Gate, Task } from "./runtime/gate.js";
export type { Goals } from "./runtime/goals.js";
export type { Declarations, DeclareOptions } from "./runtime/guard.js";
export type { LedgerEntry } from "./runtime/ledger.js";
export type { Lessons } from "./runtime/lessons.js";
export type { Listener } from "./runtime/listeners.js";
export type { Mind } from "./runtime/mind.js";
export type { Needs } from "./runtime/needs.js";
export type { MindOptions, Verifier, VerifierAnswer } from "./runtime/options.js";
export type { Scanner, ScanOptions, Scores } from "./runtime/scans.js";
export type { SubagentHandle } from "./runtime/subagent-handle.js";
export type { InboxOptions, Spawned, SpawnRequest, Subagents } from "./runtime/subagents.js";
export type { AfterToolOptions, BeforeToolOptions } from "./runtime/tool-calls.js";
export type { MindTool, MindToolOptions, MindToolSchema } from "./runtime/tools.js";
export type { ChangedFiles, Workspace } from "./runtime/workspace.js";
export type { Commit, LedgerRecord, StorageAdapter, StoredState } from "./storage/adapter.js";
