import {
  admitCall,
  createGuardConfig,
  createGuardState,
  declare,
  inspectCall,
  recordCall,
} from "conatus/guard";
import { guardStateSchema } from "../../../src/guard/state.js";
import { deepFreeze } from "../../support/freeze.js";

export const HERE = { cwd: "/srv/app", home: "/home/dev", protectedPaths: [".conatus"] };

export const bash = (command, id?) => ({ id, tool: "Bash", input: { command } });

/** A guard whose state is stored as JSON between steps. Commands are text: nothing here runs one. */
export function createGuard(options = {}, { rules = [], ...surroundings } = {}) {
  const config = createGuardConfig(options);
  const here = { ...HERE, ...surroundings };
  const guard = {
    config,
    state: createGuardState(),
    now: 1_000_000,
    events: [],
    get context() {
      return { now: guard.now, config };
    },
    inspect: (call) =>
      inspectCall(typeof call === "string" ? bash(call) : call, { ...here, config, rules }),
    run(transition, input) {
      const next = transition(deepFreeze(guard.state), input, guard.context);
      guard.state = guardStateSchema.parse(JSON.parse(JSON.stringify(next.state)));
      guard.events.push(...next.events);
      return next.result;
    },
    call: (call, more = {}) =>
      guard.run(admitCall, { inspection: guard.inspect(call), scope: "main", ...more }),
    declare: (declaration, more = {}) =>
      guard.run(declare, { declaration, scope: "main", by: "model", ...here, ...more }),
    /** A whole call, before which none of the paths that it creates existed. */
    create(call, { ok = true, scope = "main" } = {}) {
      const inspection = guard.inspect(call);
      const missing = inspection.effects.flatMap(({ kind, path }) =>
        kind === "create" ? path : [],
      );
      const result = guard.run(admitCall, { inspection, scope, missing });
      guard.run(recordCall, { call: inspection.call, scope, ok });
      return result;
    },
  };
  return guard;
}

export function filledIn(draft) {
  if (draft.kind === "outward") return { ...draft, verified: "the tests pass" };
  if (draft.kind !== "bulk-delete") return draft;
  return { ...draft, expectedCount: 3, backupHash: "ab".repeat(32) };
}
