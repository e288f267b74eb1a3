import { OK, type Refusal } from "../../core/outcome.js";
import { oneLine, truncate } from "../../core/text.js";
import type { GuardConfig } from "../config.js";
import { commandLineFor } from "../declarations/command-line.js";
import {
  draftsFor,
  KINDS,
  MAX_DECLARATION_LENGTH,
  type DeclarationDraft,
} from "../declarations/declaration.js";
import { escapeWildcards } from "../declarations/targets.js";
import type { DeclarationKind } from "../finding.js";
import type { CallFinding } from "./host-rules.js";
import type { CallInspection } from "./inspect-call.js";

/** The guard's "no" to a call. Its reason starts with `conatus guard:`. */
export interface GuardRefusal extends Refusal {
  /** The findings that stand in the way. */
  readonly findings: readonly CallFinding[];
  /** What to declare before the call is made again. Empty if no declaration would help. */
  readonly declarations: readonly DeclarationDraft[];
}

/** Whether a call may run. */
export type Admission = { /** It may. */ readonly ok: true } | GuardRefusal;

/** For a host that has hooks but cannot give the model a tool. */
export interface CommandLine {
  /** Words to add to each `conatus declare` command, such as `["--session", "x"]`. */
  readonly flags?: readonly string[] | undefined;
}

/** One target that a call must have declared. */
export interface Demand {
  readonly kind: DeclarationKind;
  readonly target: string;
  readonly finding: CallFinding;
}

const MAX_REASONS = 5;
/** With more than this, the first would be dropped from the state to make room for the last. */
const MAX_DRAFTS = 16;

function refusal(
  code: string,
  findings: readonly CallFinding[],
  advice: string,
  declarations: readonly DeclarationDraft[] = [],
): GuardRefusal {
  const reasons = [...new Set(findings.map(({ reason }) => reason))];
  const told = reasons.slice(0, MAX_REASONS).map((reason) => oneLine(truncate(reason, 2000)));
  if (reasons.length > MAX_REASONS) told.push(`(And ${reasons.length - MAX_REASONS} more.)`);
  const reason = `conatus guard: ${told.join(" ")}\nThe call did not run. ${advice}`;
  return { ok: false, code, reason, findings, declarations };
}

const findingsOf = (demands: readonly Demand[]) => [...new Set(demands.map((one) => one.finding))];

export function denial({ findings }: CallInspection): GuardRefusal {
  const denied = findings.filter(({ verdict }) => verdict === "deny");
  return refusal("denied", denied, "No declaration can admit it.");
}

export function approvalPending(demands: readonly Demand[], ids: readonly string[]): GuardRefusal {
  const advice = `It is declared (${ids.join(", ")}) and waits for the host's approval. Do not declare it again: ask the user, or do other work, and repeat the call once it is approved.`;
  return refusal("approval_pending", findingsOf(demands), advice);
}

/** The fewest declarations that meet these demands. */
export function draftsMeeting(demands: readonly Omit<Demand, "finding">[]): DeclarationDraft[] {
  return KINDS.flatMap((kind) => {
    const targets = demands.filter((demand) => demand.kind === kind).map(({ target }) => target);
    return draftsFor(kind, [...new Set(targets)].map(escapeWildcards));
  });
}

export function declarationRequired(
  demands: readonly Demand[],
  { shell }: CallInspection,
  commandLine: CommandLine | undefined,
): GuardRefusal {
  const findings = findingsOf(demands);
  const drafts = draftsMeeting(demands);
  if (drafts.length > MAX_DRAFTS || JSON.stringify(drafts).length > MAX_DECLARATION_LENGTH) {
    const advice =
      "It has too many targets to declare one by one. Split it into smaller calls, or declare the folder that holds them.";
    return refusal("declaration_required", findings, advice);
  }
  const each = drafts.length > 1 ? "each of these" : "this";
  const how = commandLine ? `Run ${each} in a call of its own` : `Declare ${each}`;
  const hasBlanks = drafts.some(({ kind }) => kind === "outward" || kind === "bulk-delete");
  const blanks = hasBlanks ? ", with each <placeholder> filled in" : "";
  const lines = drafts.map((draft) =>
    commandLine ? commandLineFor(draft, commandLine.flags ?? [], shell) : JSON.stringify(draft),
  );
  const advice = [`${how}${blanks}, then repeat the call:`, ...lines].join("\n");
  return refusal("declaration_required", findings, advice, drafts);
}

/** The answer when the state cannot be read or saved: only a call that needs nothing goes on. */
export function admitWithoutState(inspection: CallInspection, config: GuardConfig): Admission {
  if (inspection.verdict === "allow" || config.observeOnly) return OK;
  if (inspection.verdict === "deny") return denial(inspection);
  const advice =
    "It needs a declaration, and declarations cannot be checked while storage is failing. Try again later, or tell the user.";
  return refusal("storage_unavailable", inspection.findings, advice);
}
