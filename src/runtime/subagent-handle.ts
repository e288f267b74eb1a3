import { refuse, type Outcome } from "../core/outcome.js";
import { SECOND_MS } from "../core/time.js";
import type { Step } from "../mind/step.js";
import { findSubagent, isLive, refuseIfEnded, refuseUnknown } from "../subagent-protocol/agents.js";
import { reportDue } from "../subagent-protocol/cadence.js";
import type { Receipt } from "../subagent-protocol/receipt.js";
import { addressReport } from "../subagent-protocol/receive.js";
import type { ReportContent } from "../subagent-protocol/wire.js";
import { readBody, takeReport } from "./reports.js";
import type { Effect, Runtime } from "./runtime.js";
import { sleep } from "./timing.js";

/** A sub-agent's side of the protocol, for the code that runs it. */
export interface SubagentHandle {
  /** The child's id. */
  readonly id: string;
  /**
   * Aborts when the child is cancelled, aborted or lost: at once if this process did that, and
   * within five seconds if another did, once the handle is started.
   */
  readonly signal: AbortSignal;
  /**
   * Starts sending the child's pings, until it ends or `stop` is called. Call it only in the process
   * that runs the child: pings from anywhere else would hide its death. They keep no process alive.
   */
  start(): void;
  /** Stops the pings. A child that has not ended will in time be lost. */
  stop(): void;
  /** Sends a report, with the ids and the time filled in. */
  report(content: ReportContent): Promise<Outcome<Receipt>>;
  /** Reports a blocker and waits for the parent's answer. Refused if the child ends first. */
  ask(question: string): Promise<Outcome<{ readonly answer: string }>>;
}

const MAX_TICK_MS = 5 * SECOND_MS;
const MIN_TICK_MS = 10;

export class Handle implements SubagentHandle {
  private readonly controller = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private started = false;
  private ended = false;
  private readonly watcher: Effect = {
    name: "a sub-agent's handle",
    afterCommit: (step) => Promise.resolve(this.notice(step)),
  };

  constructor(
    private readonly runtime: Runtime,
    readonly id: string,
    step: Step,
  ) {
    runtime.effects.push(this.watcher);
    this.notice(step);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  start(): void {
    if (this.started || this.ended) return;
    this.started = true;
    this.schedule(0);
  }

  stop(): void {
    this.started = false;
    clearTimeout(this.timer);
  }

  async report(content: ReportContent): Promise<Outcome<Receipt>> {
    const { state, now } = await this.look();
    return takeReport(this.runtime, addressReport(state.subagents, this.id, content, now), this.id);
  }

  async ask(question: string): Promise<Outcome<{ answer: string }>> {
    const sent = await this.report({ event: "blocker", payload: { summary: question } });
    if (!sent.ok) return sent;
    for (let pauseMs = MIN_TICK_MS; ; pauseMs = Math.min(2 * pauseMs, SECOND_MS)) {
      const { subagents } = (await this.look()).state;
      if (this.ended) return refuseIfEnded(subagents, this.id) ?? refuseUnknown(this.id);
      const blocker = findSubagent(subagents, this.id)?.blockers.find(({ id }) => id === sent.item);
      if (!blocker)
        return refuse(
          "blocker_dropped",
          "Newer blockers have taken the place of this one. Ask again.",
        );
      if (blocker.ledgerVersion !== undefined) {
        return {
          ok: true,
          answer: String(await readBody(this.runtime, blocker.id, blocker.ledgerVersion, "answer")),
        };
      }
      if (blocker.answer !== undefined) return { ok: true, answer: blocker.answer };
      await sleep(pauseMs);
    }
  }

  private async look(): Promise<Step> {
    const step = await this.runtime.store.read();
    this.notice(step);
    return step;
  }

  private notice({ state }: Step): void {
    const child = findSubagent(state.subagents, this.id);
    if (this.ended || (child && isLive(child))) return;
    this.ended = true;
    this.stop();
    this.runtime.effects.splice(this.runtime.effects.indexOf(this.watcher), 1);
    if (child?.status !== "completed")
      this.controller.abort(
        new Error(`The sub-agent ${this.id} has ended: ${child?.reason ?? "unknown"}.`),
      );
  }

  private schedule(delayMs: number): void {
    if (!this.started) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.tick(), delayMs);
    // A browser's timers are numbers.
    if (typeof this.timer === "object") this.timer.unref();
  }

  private async tick(): Promise<void> {
    let delayMs = MAX_TICK_MS;
    try {
      const step = await this.look();
      const { reasons, nextAt = Infinity } = reportDue(
        step.state.subagents,
        { agent: this.id },
        step.context("subagents"),
      );
      if (reasons.length > 0) await this.report({ event: "progress", payload: {} });
      delayMs = Math.min(MAX_TICK_MS, Math.max(MIN_TICK_MS, nextAt - step.now));
    } catch (fault) {
      this.runtime.listeners.reportFault(`the pings of ${this.id}`, fault);
    }
    this.schedule(delayMs);
  }
}
