import { resolvePath } from "../../core/path.js";
import { unchanged, type Transition } from "../../core/transition.js";
import type { DeclarationRecord, GuardState } from "../state.js";
import { targetsOf, withTargets } from "./declaration.js";
import { isElsewhere } from "./targets.js";

/** Where there is no workspace, a scope's relative targets start where its next destructive call runs. */
export function anchorDeclarations(
  state: GuardState,
  { scope, cwd }: { scope: string; cwd: string },
): Transition<GuardState> {
  const anchor = (record: DeclarationRecord) => {
    const { declaration } = record;
    if (record.scope !== scope || declaration.kind === "outward") return record;
    const targets = targetsOf(declaration);
    const anchored = targets.map((target) =>
      target.startsWith("~") || isElsewhere(target) ? target : resolvePath(cwd, target),
    );
    const moved = anchored.some((target, index) => target !== targets[index]);
    return moved ? { ...record, declaration: withTargets(declaration, anchored) } : record;
  };
  const declarations = state.declarations.map(anchor);
  const same = declarations.every((record, index) => record === state.declarations[index]);
  return unchanged(same ? state : { ...state, declarations }, undefined);
}
