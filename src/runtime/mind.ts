import type { Outcome } from "../core/outcome.js";
import type { Scope } from "../core/scope.js";
import type { StopOutcome } from "../execution-gate/stop.js";
import type { Admission } from "../guard/calls/refusals.js";
import type { Declaration } from "../guard/declarations/declaration.js";
import type { Declared } from "../guard/declarations/declare.js";
import type { Beat } from "../mind/beat.js";
import type { MindStatus } from "../mind/status.js";
import type { UrgentItem } from "../mind/urgent.js";
import type { ToolResult } from "../reflector/read-failure.js";
import type { Submission } from "./actions.js";
import type { Claims } from "./claims.js";
import type { Continuity } from "./continuity.js";
import type { Gate } from "./gate.js";
import type { Goals } from "./goals.js";
import type { Declarations, DeclareOptions } from "./guard.js";
import type { LedgerEntry } from "./ledger.js";
import type { Lessons } from "./lessons.js";
import type { Listener } from "./listeners.js";
import type { Needs } from "./needs.js";
import type { Subagents } from "./subagents.js";
import type { AfterToolOptions, BeforeToolOptions, ToolCall } from "./tool-calls.js";
import type { MindTool } from "./tools.js";

/**
 * One agent's self-governance. It advises and never acts. Any number of processes may use the same
 * mind at once. Only conatus implements this interface, and it can gain members.
 */
export interface Mind {
  /** Its name in the storage. */
  readonly id: string;
  /** Who it is seen as. */
  readonly scope: Scope;

  /** Decides what the agent should do now. `urgent` items come first, past every limit but pause. */
  beat(options?: { readonly urgent?: readonly UrgentItem[] }): Promise<Beat>;
  /** Submits proof of an action. A refusal leaves it open and says what is missing. */
  complete(id: string, submission?: Submission): Promise<Outcome>;
  /** Puts an action off, with a reason. A forced action cannot be deferred. */
  defer(id: string, reason: string): Promise<Outcome>;

  /** Call before a tool runs. If it refuses, do not run the tool, and give the model the reason. */
  beforeTool(call: ToolCall, options?: BeforeToolOptions): Promise<Admission>;
  /** Announces a destructive call, so that the guard admits it once. A refusal says what to declare. */
  declare(declaration: Declaration, options?: DeclareOptions): Promise<Declared>;
  /** Call after a tool has run. Give the model the `advice`, if any, with the tool's result. */
  afterTool(
    call: ToolCall,
    result: ToolResult,
    options?: AfterToolOptions,
  ): Promise<{ readonly advice?: string }>;

  /**
   * Call when the agent wants to stop. Refuses while work is pending, three times in a row at most.
   * Pass `interrupted` when a person stopped it: that is never refused.
   */
  beforeStop(options?: { readonly interrupted?: boolean }): Promise<StopOutcome>;
  /** Call when a person has sent a message. The count of refused stops starts afresh. */
  afterUserMessage(): Promise<void>;

  /** What is open now, as text for a prompt. Starts no beat, and is empty if there is nothing to say. */
  briefing(): Promise<string>;
  /** How everything stands. Writes nothing. */
  status(): Promise<MindStatus>;
  /** Everything that has happened, oldest first. `after` is the cursor of an entry already read. */
  ledger(options?: { readonly after?: string }): AsyncIterable<LedgerEntry>;
  /**
   * Listens for the events of one type, or `"*"` for all, that this process commits.
   * Returns a function that stops listening.
   */
  on(type: string, listener: Listener): () => void;

  /** Makes every beat rest, in every process, until `resume`. */
  pause(): Promise<void>;
  /** Ends a pause. */
  resume(): Promise<void>;
  /** The same mind, seen as one sub-agent or chat. A field left out stays as it is here. */
  as(scope: Scope): Mind;

  /** The host's own tasks. */
  readonly gate: Gate;
  /** The needs. */
  readonly needs: Needs;
  /** The long-term goals. */
  readonly goals: Goals;
  /** What has been declared to the guard. */
  readonly declarations: Declarations;
  /** What was learned from mistakes. */
  readonly lessons: Lessons;
  /** The sub-agents. */
  readonly subagents: Subagents;
  /** Who may write where. */
  readonly claims: Claims;
  /** What carries over a restart. */
  readonly continuity: Continuity;
  /** The tools to offer the model, for the modules in use and this scope. */
  readonly tools: readonly MindTool[];
}
