import * as z from "zod";
import type { Outcome } from "../core/outcome.js";
import { scopeKey, type Scope } from "../core/scope.js";
import { parseInput } from "../core/validate.js";
import { backupToHash, declare, type Declared } from "../guard/declarations/declare.js";
import {
  approveDeclaration,
  listDeclarations,
  rejectDeclaration,
  type DeclarationFilter,
} from "../guard/declarations/records.js";
import type { DeclarationRecord } from "../guard/state.js";
import { moduleAccess } from "./module-access.js";
import type { Runtime } from "./runtime.js";
import { locate } from "./terrain.js";

/** Options of `mind.declare`. */
export interface DeclareOptions {
  /** Where relative targets start. Default: the workspace. */
  readonly cwd?: string;
  /** Pass `"model"` when you only hand on what a model wrote: with `approval: "host"`, that waits. */
  readonly by?: "host" | "model";
}

const declareOptionsSchema = z.strictObject({
  cwd: z.string().optional(),
  by: z.enum(["host", "model"]).optional(),
});

/** `mind.declarations`: the live declarations of every scope, for the host to look over. */
export interface Declarations {
  /** Those that have neither expired nor been used up. */
  list(filter?: Pick<DeclarationFilter, "status">): Promise<DeclarationRecord[]>;
  /** Lets a model's pending declaration admit its call. */
  approve(id: string): Promise<Outcome>;
  /** Withdraws a declaration, pending or not. */
  reject(id: string, reason?: string): Promise<Outcome>;
}

export async function makeDeclaration(
  runtime: Runtime,
  scope: Scope,
  declaration: unknown,
  options: DeclareOptions = {},
): Promise<Declared> {
  const { cwd, by = "host" } = parseInput(declareOptionsSchema, options, "declare");
  const { surroundings, start } = locate(runtime, cwd);
  const backup = backupToHash(declaration, { ...surroundings, cwd: start });
  const backupSha256 = backup === undefined ? undefined : await runtime.terrain.sha256(backup);
  const input = { declaration, from: start, scope: scopeKey(scope), by, backupSha256 };
  return moduleAccess(runtime, "guard", "guard").apply(declare, { ...surroundings, ...input });
}

export function declarationsOf(runtime: Runtime): Declarations {
  const { query, apply } = moduleAccess(runtime, "guard", "guard");
  return {
    list: (filter) =>
      query((state, context) => listDeclarations(state, { status: filter?.status }, context)),
    approve: (id) => apply(approveDeclaration, { id }),
    reject: (id, reason) => apply(rejectDeclaration, { id, reason }),
  };
}
