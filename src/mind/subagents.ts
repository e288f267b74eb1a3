import type { Criterion } from "../core/criteria.js";
import { OK, type Outcome } from "../core/outcome.js";
import { MAIN_AGENT, scopeKey, type Scope } from "../core/scope.js";
import { truncate } from "../core/text.js";
import { cancelAction } from "../execution-gate/close.js";
import { describeProof } from "../execution-gate/evidence.js";
import { nextActionId, openAction, type Snapshot } from "../execution-gate/open.js";
import type { LooseEnd } from "../execution-gate/stop.js";
import { isLive } from "../subagent-protocol/agents.js";
import { checkSubagentStop, mustBeRead, readInbox } from "../subagent-protocol/inbox.js";
import { spawnSubagent, type SpawnInput, type SpawnOutcome } from "../subagent-protocol/spawn.js";
import { superviseSubagents } from "../subagent-protocol/supervise.js";
import type { Step } from "./step.js";

/**
 * Applies what time has done to children and claims, and withdraws the gate tasks of children that
 * have ended. There is no timer, so this runs around every flow.
 */
export function supervise(step: Step): void {
  const { agents, board } = step.state.subagents;
  if (agents.length === 0 && board.claims.length === 0) return;
  step.run("subagents", (state, _input, context) => superviseSubagents(state, context), undefined);
  for (const child of step.state.subagents.agents) {
    if (child.gateTask === undefined || isLive(child)) continue;
    step.run("gate", cancelAction, { id: child.gateTask, scope: scopeKey({ agent: child.id }) });
  }
}

/** Records a child and, if its result must be proved, opens the gate task that holds it to that. */
export function spawn(
  step: Step,
  input: SpawnInput,
  proof: { accepts: readonly Criterion[]; snapshot: Snapshot } | undefined,
): SpawnOutcome {
  step.require("subagent-protocol");
  if (!proof) return step.run("subagents", spawnSubagent, input);
  step.require("execution-gate");
  return step.atomically(() => {
    const gate = {
      task: nextActionId(step.state.gate),
      proof: `Proof is ${describeProof(proof.accepts)}.`,
    };
    const spawned = step.run("subagents", spawnSubagent, { ...input, gate });
    if (!spawned.ok) return spawned;
    const title = truncate(input.task, 200);
    const opened = step.run("gate", openAction, {
      ...proof,
      title,
      forced: true,
      scope: scopeKey({ agent: spawned.id }),
    });
    return opened.ok ? spawned : opened;
  });
}

/** A parent's live children and unread results, as one thing that holds up its stop. */
export function subagentLooseEnds(step: Step, scope: Scope): LooseEnd[] {
  const { subagents } = step.state;
  const checked: Outcome = step.uses("subagent-protocol")
    ? checkSubagentStop(subagents, scope)
    : OK;
  if (checked.ok) return [];
  // Named after the newest child concerned, so that a later round of children gets refusals of its own.
  const concerned = new Set(
    readInbox(subagents, scope)
      .filter(mustBeRead)
      .map(({ agent }) => agent),
  );
  const newest = subagents.agents.findLast(
    (child) =>
      concerned.has(child.id) || (isLive(child) && child.parent === (scope.agent ?? MAIN_AGENT)),
  );
  return [{ id: newest?.id ?? "inbox", text: checked.reason }];
}
