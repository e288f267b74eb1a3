import { Arguments } from "../reading/arguments.js";
import { forward, type Call, type Program, type Programs } from "../reading/call.js";
import { among, type Word } from "../reading/word.js";
import { runJavaScript } from "./interpreters.js";
import { request } from "./requests.js";

const MANAGER_VALUED =
  "C F Z prefix dir cwd filter workspace registry tag access otp loglevel userconfig config directory project manifest-path";
const REGISTRY_FLAGS = "registry repository repository-url host publish-url";

/** A package manager's verb and what follows it. */
function fromVerb({ name, args }: Call): Word[] {
  // npm's -w names a workspace, where pnpm's means the root.
  let words = new Arguments(args, `${MANAGER_VALUED}${name === "npm" ? " w" : ""}`, 0).operands;
  if (among("workspace workspaces", words[0]))
    words = new Arguments(words.slice(2), "", 0).operands;
  // As in `cargo +nightly publish` and `yarn npm publish`.
  return /^(?:\+|npm$|recursive$)/.test(words[0] ?? "") ? words.slice(1) : words;
}

/** A package manager. It publishes to `registry` by `publishes`, and runs a command by `runs`. */
function manager(registry: string, publishes: string, runs = ""): Program {
  return (call) => {
    const words = fromVerb(call);
    const [verb, ...args] = words;
    if (among(runs, verb)) forward(call, ["npx", ...args]);
    else if (among(publishes, verb)) {
      const registryFlags = REGISTRY_FLAGS + (registry === "pypi" ? " r" : "");
      const flags = new Arguments(call.args, registryFlags);
      if (flags.isDryRun(call.name === "cargo" ? "h n" : "h")) return;
      request("PUT", [flags.value(registryFlags) ?? registry], call.scope);
    } else if (verb === "rimraf" && call.name !== "npm") forward(call, words);
    else if (call.name === "bun") runJavaScript(call);
  };
}

export const PUBLISHERS: Programs = {
  "npm pnpm yarn bun": manager("npm", "publish unpublish", "exec x dlx"),
  cargo: manager("crates.io", "publish yank"),
  twine: manager("pypi", "upload"),
  "uv poetry pdm hatch flit pipenv pipx conda": manager("pypi", "publish", "run"),
  "gem bundle": manager("rubygems", "push yank", "exec"),
};
