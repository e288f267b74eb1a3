import { Arguments } from "../reading/arguments.js";
import type { Call } from "../reading/call.js";
import { among } from "../reading/word.js";
import { demand } from "../rules/findings.js";
import { isMutating, withoutSecrets } from "./requests.js";

const VALUED = "R repo t title b body message description hostname";
const API_FIELDS = "f F field raw-field input";
const API_VALUED = `${API_FIELDS} X method H header q jq t template hostname`;
const LOCAL_GROUPS = "alias config ext extension extensions help search";
const CHANGES =
  "create new merge accept comment note review approve close reopen edit update set delete upload fork archive rename transfer add remove run rerun retry cancel enable disable ready revert update-branch lock unlock pin unpin unarchive";

/** `gh` and `glab`. The target reads `gh pr merge 12`, then `in owner/repo` if one is named. */
export function forge(call: Call): void {
  const { name, args, scope } = call;
  const flags = new Arguments(args, VALUED);
  const [group = "", verb = "", subject = ""] = flags.operands;
  if (flags.isDryRun("h") || among(LOCAL_GROUPS, group)) return;
  if (group === "api") api(call);
  else if (among(CHANGES, verb.replace(/^item-|-asset$/, ""))) {
    const repository = flags.value("R repo");
    // A later operand may be the value of a flag that we do not know.
    const isNamed = /^[\w./:@-]+$/.test(subject) && args[args.indexOf(verb) + 1] === subject;
    const words = [
      name,
      group,
      verb,
      isNamed && withoutSecrets(subject),
      repository && `in ${repository}`,
    ];
    demand(scope.reading, "outward", [words.filter(Boolean).join(" ")]);
  }
}

function api({ name, args, scope }: Call): void {
  const flags = new Arguments(args, API_VALUED);
  const [, endpoint = ""] = flags.operands;
  const fields = flags.values(API_FIELDS);
  // GraphQL reads by POST too.
  if (endpoint === "graphql" && fields.some((field) => /^query=\s*(?:query|\{)/.test(field)))
    return;
  if (!isMutating(flags.value("X method") ?? (fields.length > 0 ? "POST" : "GET"))) return;
  demand(scope.reading, "outward", [`${name} api ${withoutSecrets(endpoint)}`]);
}
