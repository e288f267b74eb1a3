import * as z from "zod";
import { callable, idSchema } from "../core/schemas.js";
import { scopeKey, type Scope } from "../core/scope.js";
import { parseInput } from "../core/validate.js";
import { resetStops } from "../execution-gate/stop.js";
import { beforeStop } from "../mind/before-stop.js";
import { briefOpenWork } from "../mind/briefing.js";
import { setPaused } from "../mind/pacing.js";
import { status } from "../mind/status.js";
import { putOff, runBeat, submit } from "./actions.js";
import { claimsOf } from "./claims.js";
import { continuityOf } from "./continuity.js";
import { gateOf } from "./gate.js";
import { goalsOf } from "./goals.js";
import { declarationsOf, makeDeclaration } from "./guard.js";
import { readLedger } from "./ledger.js";
import { lessonsOf, refreshLessons } from "./lessons.js";
import type { Mind } from "./mind.js";
import { needsOf } from "./needs.js";
import type { MindOptions } from "./options.js";
import { createRuntime, type Runtime } from "./runtime.js";
import { subagentsOf } from "./subagents.js";
import { checkCall, observeCall } from "./tool-calls.js";
import { toolsOf } from "./tools.js";

const scopeSchema = z.strictObject({ agent: idSchema.optional(), session: idSchema.optional() });
const listenerSchema = z.object({ type: idSchema, listener: callable });

export function mindOf(runtime: Runtime, scope: Scope): Mind {
  const { store } = runtime;
  const key = scopeKey(scope);
  const mind: Mind = {
    id: runtime.id,
    scope,
    beat: (options) => runBeat(runtime, scope, options),
    complete: (id, submission) => submit(runtime, key, id, submission, "host"),
    defer: (id, reason) => putOff(runtime, key, id, reason),
    beforeTool: (call, options) => checkCall(runtime, scope, call, options),
    declare: (declaration, options) => makeDeclaration(runtime, scope, declaration, options),
    afterTool: (call, result, options) => observeCall(runtime, scope, call, result, options),
    beforeStop: (options) =>
      store.update((step) => beforeStop(step, scope, options?.interrupted === true)),
    afterUserMessage: () => store.update((step) => step.run("gate", resetStops, { scope: key })),
    async briefing() {
      await refreshLessons(runtime);
      return briefOpenWork(await store.read(), scope);
    },
    status: async () => structuredClone(status(await store.read(), scope)),
    ledger: (options) => readLedger(runtime.storage, options?.after),
    on(type, listener) {
      parseInput(listenerSchema, { type, listener }, "on");
      return runtime.listeners.add(type, listener);
    },
    pause: () => store.update((step) => step.run("limits", setPaused, true)),
    resume: () => store.update((step) => step.run("limits", setPaused, false)),
    as(input) {
      const { agent = scope.agent, session = scope.session } = parseInput(scopeSchema, input, "as");
      return mindOf(runtime, { ...(agent && { agent }), ...(session && { session }) });
    },
    gate: gateOf(runtime, key),
    needs: needsOf(runtime),
    goals: goalsOf(runtime),
    lessons: lessonsOf(runtime),
    subagents: subagentsOf(runtime, scope),
    claims: claimsOf(runtime, scope),
    declarations: declarationsOf(runtime),
    continuity: continuityOf(runtime),
    tools: toolsOf(runtime, scope, () => mind),
  };
  return mind;
}

/**
 * Makes a mind, kept in memory unless it is given storage. Returns at once and touches no storage
 * until it is used. Throws `invalid_config`, naming each bad setting.
 */
export function createMind(options: MindOptions = {}): Mind {
  return mindOf(createRuntime(options), {});
}
