import { acceptsSchema, type Accepts } from "../core/criteria.js";
import { ConatusError } from "../core/error.js";
import { refuse, type Outcome } from "../core/outcome.js";
import { MAIN_AGENT, type Scope } from "../core/scope.js";
import { parseInput } from "../core/validate.js";
import { spawn } from "../mind/subagents.js";
import { listSubagents } from "../subagent-protocol/agents.js";
import { answerBlocker } from "../subagent-protocol/blockers.js";
import { cancelSubagent, setPingInterval } from "../subagent-protocol/direct.js";
import { acknowledgeReports, readInbox } from "../subagent-protocol/inbox.js";
import type { Receipt } from "../subagent-protocol/receipt.js";
import type { SpawnInput } from "../subagent-protocol/spawn.js";
import type { InboxItem, Subagent } from "../subagent-protocol/state.js";
import { prepareTask } from "./gate.js";
import { moduleAccess } from "./module-access.js";
import { readBody, takeReport } from "./reports.js";
import type { Runtime } from "./runtime.js";
import { Handle, type SubagentHandle } from "./subagent-handle.js";

/** A child to send out. Its parent is, by default, the agent that this mind is seen as. */
export interface SpawnRequest extends Omit<SpawnInput, "gate" | "session"> {
  /** Holds its result to the execution gate: a `complete` report must carry such evidence. */
  readonly accepts?: Accepts;
}

/** A child that was recorded. The host starts it. */
export interface Spawned {
  /** Its id, for `mind.as({ agent })` in any process. */
  readonly id: string;
  /** Its persona, its task, the rules and the format of reports. */
  readonly prompt: string;
  /** Its side of the protocol. Call `handle.start()` if it runs in this process. */
  readonly handle: SubagentHandle;
}

/** Which inbox. */
export interface InboxOptions {
  /** For the main agent: that of every chat, such as chats that were closed unread. */
  readonly allSessions?: boolean;
}

/** `mind.subagents`: the children of the agent that this mind is seen as. */
export interface Subagents {
  /** Records a child, within the limits on depth and breadth. */
  spawn(request: SpawnRequest): Promise<Outcome<Spawned>>;
  /** In a child's own process, on `mind.as({ agent })`: its handle, with the pings started. */
  attach(): Promise<SubagentHandle>;
  /** Takes a report in the wire format, as an object or as JSON text. */
  report(report: unknown): Promise<Outcome<Receipt>>;
  /** The live and lately ended children, at every depth. */
  list(): Promise<readonly Subagent[]>;
  /** What waits for this parent, with whole payloads. An item comes again until it is acknowledged. */
  inbox(options?: InboxOptions): Promise<InboxItem[]>;
  /** Takes items out of the inbox. Returns the ids that this very call took out. */
  acknowledge(ids: readonly string[], options?: InboxOptions): Promise<readonly string[]>;
  /** Answers a blocker, named by its item's id or by its child's. */
  answer(id: string, answer: string): Promise<Outcome>;
  /** Ends a child and all its descendants. */
  cancel(agent: string, reason?: string): Promise<Outcome>;
  /** Changes how often a running child must ping. */
  setPingInterval(agent: string, pingIntervalMs: number): Promise<Outcome>;
}

async function spawnFrom(
  runtime: Runtime,
  by: Scope,
  { accepts, ...request }: SpawnRequest,
): Promise<Outcome<Spawned>> {
  const { agent: caller = MAIN_AGENT, session } = by;
  const { parent = caller } = request;
  if (caller !== MAIN_AGENT && parent !== caller) {
    return refuse(
      "wrong_parent",
      "A sub-agent can spawn only children of its own. Leave out parent.",
    );
  }
  const proof =
    accepts && (await prepareTask(runtime, parseInput(acceptsSchema, accepts, "subagents.spawn")));
  if (proof && !proof.ok) return proof;
  const criteria = proof && { accepts: proof.accepts, snapshot: proof.snapshot };
  const { spawned, step } = await runtime.store.update((step) => ({
    spawned: spawn(step, { ...request, parent, session }, criteria),
    step,
  }));
  return spawned.ok ? { ...spawned, handle: new Handle(runtime, spawned.id, step) } : spawned;
}

export function subagentsOf(runtime: Runtime, by: Scope): Subagents {
  const { query, apply } = moduleAccess(runtime, "subagent-protocol", "subagents");
  const child = by.agent === MAIN_AGENT ? undefined : by.agent;

  async function whole({ truncated, ledgerVersion, ...item }: InboxItem): Promise<InboxItem> {
    if (ledgerVersion === undefined) return structuredClone(item);
    return { ...item, payload: await readBody(runtime, item.id, ledgerVersion, "payload") };
  }

  return {
    spawn: async (request) => spawnFrom(runtime, by, request),
    async attach() {
      if (child === undefined) {
        throw new ConatusError(
          "invalid_input",
          "Only a sub-agent has a handle.",
          "Call mind.as({ agent }).subagents.attach().",
        );
      }
      const handle = new Handle(runtime, child, await runtime.store.read());
      handle.start();
      return handle;
    },
    report: (report) => takeReport(runtime, report, child),
    list: () => query((state) => listSubagents(state, by)),
    async inbox(options) {
      // An update, so that a child found lost is stored as lost before anyone hears of it.
      const items = await runtime.store.update((step) => {
        step.require("subagent-protocol");
        return readInbox(step.state.subagents, { ...by, ...options });
      });
      return Promise.all(items.map(whole));
    },
    acknowledge: (ids, options) => apply(acknowledgeReports, { ids, by: { ...by, ...options } }),
    answer: (id, answer) =>
      runtime.store.update((step) => {
        step.require("subagent-protocol");
        return step.run("subagents", answerBlocker, {
          id,
          answer,
          by,
          ledgerVersion: step.version,
        });
      }),
    cancel: (agent, reason) => apply(cancelSubagent, { agent, reason, by }),
    setPingInterval: (agent, pingIntervalMs) =>
      apply(setPingInterval, { agent, pingIntervalMs, by }),
  };
}
