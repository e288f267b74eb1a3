import { oneLine, truncate } from "../../core/text.js";
import type { Analysis } from "../analyse.js";
import type { GuardConfig } from "../config.js";
import { analyseChange, pathsIn } from "./file-changes.js";
import { targetNamedAfter } from "./host-rules.js";
import { textsOf, type Fields } from "./input.js";
import type { Place } from "./place.js";
import { isListed } from "./tools.js";

/** The arguments that say what a tool acts on. */
const SUBJECTS = {
  delete: /^(?:.*ids?|keys?|names?|targets?|ur[il]|table|input)$/,
  outward: /^(?:to|b?cc|recipients?|channel(?:id)?|chatid|ur[il]|destination|target|repo)$/,
};

const REASONS = {
  delete: "deletes something. Declare the delete.",
  outward: "changes something beyond this machine. Check it first, then declare it.",
};

/** What the config says of a tool, whatever its arguments. */
export function analyseNamedTool(
  tool: string,
  fields: Fields,
  place: Place,
  { deleteTools, outwardTools }: GuardConfig,
): Analysis[] {
  const outward = isListed(tool, outwardTools) ? [demand("outward", tool, fields)] : [];
  if (!isListed(tool, deleteTools)) return outward;
  const deletes = pathsIn(fields).map((path) => analyseChange({ kind: "delete", path }, place));
  return [...(deletes.length > 0 ? deletes : [demand("delete", tool, fields)]), ...outward];
}

function demand(rule: "delete" | "outward", tool: string, fields: Fields): Analysis {
  const names = [...fields.keys()].filter((name) => SUBJECTS[rule].test(name));
  // A URL's query may hold a secret.
  const subjects = textsOf(fields, names).map((subject) =>
    truncate(subject, 500).replace(/^(\w+:\/\/)(?:[^/@]*@)?([^?#]*).*$/s, "$1$2"),
  );
  const named = [...new Set(subjects)].map((subject) => `${tool}:${subject}`);
  const targets = named.length > 0 ? named : [targetNamedAfter(tool, rule)];
  const reason = `The tool ${oneLine(truncate(tool, 200))} ${REASONS[rule]}`;
  return { findings: [{ rule, verdict: "declare", reason, targets }], programs: [], effects: [] };
}
