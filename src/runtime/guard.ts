import type { Outcome } from "../core/outcome.js";
import { resolvePath } from "../core/path.js";
import { scopeKey, type Scope } from "../core/scope.js";
import type { Surroundings } from "../guard/calls/place.js";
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

/** Options of `mind.declare`. */
export interface DeclareOptions {
  /** Where relative targets start. Default: the workspace. */
  readonly cwd?: string;
  /** Pass `"model"` when you only hand on what a model wrote: with `approval: "host"`, that waits. */
  readonly by?: "host" | "model";
}

/** `mind.declarations`: the live declarations of every scope, for the host to look over. */
export interface Declarations {
  /** Those that have neither expired nor been used up. */
  list(filter?: Pick<DeclarationFilter, "status">): Promise<DeclarationRecord[]>;
  /** Lets a model's pending declaration admit its call. */
  approve(id: string): Promise<Outcome>;
  /** Withdraws a declaration, pending or not. */
  reject(id: string, reason?: string): Promise<Outcome>;
}

/** With no workspace, the folder that a call runs in stands in for one. */
export function surroundingsOf({ root, terrain }: Runtime, cwd: string | undefined): Surroundings {
  return { cwd: root || (cwd ?? ""), home: terrain.home, protectedPaths: terrain.protectedPaths() };
}

export async function makeDeclaration(
  runtime: Runtime,
  scope: Scope,
  declaration: unknown,
  { cwd, by = "host" }: DeclareOptions = {},
): Promise<Declared> {
  const workspace = surroundingsOf(runtime, cwd);
  const here = {
    ...workspace,
    cwd: resolvePath(workspace.cwd, cwd ?? ""),
    protectedPaths: workspace.protectedPaths?.map((path) => resolvePath(workspace.cwd, path)),
  };
  const backup = backupToHash(declaration, here);
  const backupSha256 = backup === undefined ? undefined : await runtime.terrain.sha256(backup);
  const { apply } = moduleAccess(runtime, "guard", "guard");
  return apply(declare, { ...here, declaration, scope: scopeKey(scope), by, backupSha256 });
}

export function declarationsOf(runtime: Runtime): Declarations {
  const { query, apply } = moduleAccess(runtime, "guard", "guard");
  return {
    list: (filter) =>
      query((state, { now }) => listDeclarations(state, { status: filter?.status, now })),
    approve: (id) => apply(approveDeclaration, { id }),
    reject: (id, reason) => apply(rejectDeclaration, { id, reason }),
  };
}
