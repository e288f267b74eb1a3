import { Arguments } from "../reading/arguments.js";
import { forward, type Call, type Program, type Programs } from "../reading/call.js";
import { among } from "../reading/word.js";
import { demand } from "../rules/findings.js";
import { runJavaScript } from "./interpreters.js";
import { isMutating, request, withoutSecrets } from "./requests.js";
import { runPackage } from "./wrappers.js";

const MANAGER_VALUED =
  "C F w Z prefix dir cwd filter workspace registry tag access otp loglevel userconfig config directory project manifest-path";
const REGISTRY_FLAGS = "registry r repository repository-url host publish-url";

/** A package manager. It publishes to `registry` by `publishes`, and runs a command by `runs`. */
function manager(registry: string, publishes: string, runs = ""): Program {
  return (call) => {
    let words = new Arguments(
      call.args,
      call.name === "pnpm" ? MANAGER_VALUED.replace(" w ", " ") : MANAGER_VALUED,
      0,
    ).operands;
    // cargo +nightly ..., yarn npm ..., yarn workspace NAME ..., yarn workspaces foreach ...
    if (/^(?:\+|npm$|recursive$)/.test(words[0] ?? "")) words = words.slice(1);
    if (among("workspace workspaces", words[0])) {
      words = new Arguments(words.slice(2), "", 0).operands;
      if (words[0] === "npm") words = words.slice(1);
    }
    const [verb, ...args] = words;
    if (among(runs, verb)) {
      const inner = { ...call, args };
      runPackage(inner);
      call.isWrapper = inner.isWrapper;
    } else if (among(publishes, verb)) {
      const flags = new Arguments(
        call.args,
        call.name === "twine" ? REGISTRY_FLAGS : "registry host repository",
      );
      if (flags.isDryRun(call.name === "cargo" ? "h n" : "h")) return;
      const named = flags.value(REGISTRY_FLAGS);
      if (named?.includes("://")) request("PUT", [named], call.scope);
      else demand(call.scope.reading, "outward", [named || registry]);
    } else if (verb === "rimraf" && call.name !== "npm") forward(call, words);
    else if (call.name === "bun") runJavaScript(call);
  };
}

const FORGE_VALUED =
  "R repo X method H header f F field raw-field input q jq t title template b body m message d description hostname";
const FORGE_CHANGES =
  "create new merge accept comment note review approve close reopen edit update delete delete-asset upload fork archive rename transfer";

/** `gh` and `glab`. The target reads `gh pr merge 12`, then `in owner/repo` if one is named. */
function forge({ name, args, scope }: Call): void {
  const flags = new Arguments(
    args,
    FORGE_VALUED.replace(args.includes("api") ? "" : / [fdm] /g, " "),
  );
  const [group = "", verb = "", subject = ""] = flags.operands;
  if (flags.isDryRun("h") || among("alias config extension help search", group)) return;
  if (group === "api") {
    const fields = flags.values("f F field raw-field input");
    // GraphQL reads by POST too.
    const isQuery =
      verb === "graphql" && fields.some((field) => /^query=\s*(?:query|\{)/.test(field));
    const method = flags.value("X method") ?? (fields.length > 0 ? "POST" : "GET");
    if (isQuery || !isMutating(method)) return;
    demand(scope.reading, "outward", [`${name} api ${withoutSecrets(verb)}`]);
    return;
  }
  const setsRemotely = verb === "set" && among("secret variable", group);
  if (!among(FORGE_CHANGES, verb) && !setsRemotely) return;
  const repository = flags.value("R repo");
  const isNamed = /^[\w./:@#-]+$/.test(subject) && args[args.indexOf(verb) + 1] === subject;
  const words = [
    name,
    group,
    verb,
    isNamed && withoutSecrets(subject),
    repository && `in ${repository}`,
  ];
  demand(scope.reading, "outward", [words.filter(Boolean).join(" ")]);
}

export const PUBLISHERS: Programs = {
  "npm pnpm yarn bun": manager("npm", "publish unpublish", "exec x dlx"),
  cargo: manager("crates.io", "publish yank"),
  twine: manager("pypi", "upload"),
  "uv poetry pdm hatch flit pipenv pipx conda": manager("pypi", "publish", "run"),
  "gem bundle": manager("rubygems", "push yank", "exec"),
  "gh glab": forge,
};
