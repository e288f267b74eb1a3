import { Arguments } from "../reading/arguments.js";
import { forward, forwardText, type Call, type Programs } from "../reading/call.js";
import { among, show, type Word } from "../reading/word.js";
import { demand } from "../rules/findings.js";
import { within } from "../rules/paths.js";
import { hostName } from "./files.js";
import { request } from "./requests.js";
import { wrapper } from "./wrappers.js";

const DOCKER_VALUED = "H c l f p host context config file project-name profile env-file";

/** Programs that run a command on another machine or in a container. */
export const REMOTE_PROGRAMS: Programs = {
  ssh(call) {
    const flags = new Arguments(call.args, "b B c D E e F I i J L l m O o p Q R S W w", 1);
    const [host, ...command] = flags.operands;
    if (!host) return;
    const scope = call.scope.remote(hostName(host));
    scope.input = call.input;
    // ssh joins its words, but `ssh host sh -c '...'` is judged as its author means it too.
    if (command.length === 0) forward(call, ["sh"], scope);
    else if (/^(?:ba)?sh$/.test(command[0] ?? "")) forward(call, command.map(unquoted), scope);
    else forwardText(call, command.join(" "), "bash", scope);
  },
  sshpass: wrapper({ valued: "p f d P" }),
  "docker podman nerdctl docker-compose": docker,
  "kubectl oc"(call) {
    const valued = "n c namespace container context kubeconfig";
    const [verb, pod, ...command] = new Arguments(call.args, valued, 2).operands;
    if (verb === "exec" && pod) forward(call, command, call.scope.remote(show(pod)));
  },
};

function unquoted(word: Word): Word {
  return /^(["']).*\1$/s.test(word) ? word.slice(1, -1) : word;
}

function docker(call: Call): void {
  let [verb, ...args] = new Arguments(call.args, DOCKER_VALUED, 0).operands;
  if (among("compose container image manifest buildx", verb)) {
    [verb, ...args] = new Arguments(args, DOCKER_VALUED, 0).operands;
  }
  if (verb === "exec") {
    const flags = new Arguments(args, "e u w env env-file user workdir index", 0);
    const [container, ...command] = flags.operands;
    if (!container) return;
    const scope = within(flags.value("w workdir"), call.scope.remote(show(container)));
    forward(call, command[0] === "--" ? command.slice(1) : command, scope);
    return;
  }
  const flags = new Arguments(args, "t tag platform");
  if (flags.isDryRun() || !(verb === "push" || (verb === "build" && flags.has("push")))) return;
  const images = verb === "push" ? flags.operands : flags.values("t tag");
  if (images.length > 0) request("PUT", images, call.scope);
  else demand(call.scope.reading, "outward", ["docker push"]);
}
