import { forward, forwardText, type Programs } from "../reading/call.js";
import { UNKNOWN, type Word } from "../reading/word.js";
import { writtenText } from "../rules/writes.js";

/** The ways into cmd and PowerShell from any shell. */
export const WINDOWS_SHELLS: Programs = {
  cmd(call) {
    const at = call.args.findIndex((word) => /^\/\/?[ck]$/i.test(word));
    if (at < 0) return;
    const rest = call.args.slice(at + 1);
    // The calling shell may take `\"` for a quote, but cmd gets it as it was typed.
    const spelling = call.scope.spelling?.() ?? "";
    call.scope.reading.spend(spelling.length);
    const typed = /\/[ck] +["']?(.*?)["']?$/is.exec(spelling.trimEnd())?.[1];
    const quote = (word: Word) => (rest.length > 1 && word.includes(" ") ? `"${word}"` : word);
    const scope = call.scope.child();
    forwardText(call, typed?.includes('\\"') ? typed : rest.map(quote).join(" "), "cmd", scope);
  },
  "pwsh powershell"(call) {
    const { args, scope, input } = call;
    let at = 0;
    // Of its own flags, these take a value.
    while (/^-./.test(args[at] ?? "")) at += /^-(?:ex|ep|w|v|inp|o)/i.test(args[at] ?? "") ? 2 : 1;
    const [first = "-"] = args.slice(at);
    let text = first === "-" ? input : (writtenText(first, scope) ?? args.slice(at).join(" "));
    if (/^-e(?:c|n\w*)?$/i.test(args[at - 1] ?? "")) text = decoded(first);
    forwardText(call, text, "powershell", scope.child(UNKNOWN));
  },
  "start-process"(call) {
    const words = call.args.filter(
      (word) => !/^-(?:file(?:path)?|arg\w*|wait|nonew\w*)$/i.test(word),
    );
    forward(call, [...words.slice(0, 1), ...words.slice(1).flatMap((word) => word.split(" "))]);
  },
  // A host that does not say which shell it has may still be on Windows.
  "remove-item del erase rd"(call) {
    const spelling = call.scope.spelling?.() ?? "";
    if (!spelling.toLowerCase().startsWith(`${call.name} `)) return;
    forwardText(call, spelling, call.name === "remove-item" ? "powershell" : "cmd");
  },
};

/** The text of an `-EncodedCommand`, which is UTF-16 in base64. */
function decoded(word: Word): Word {
  try {
    return atob(word).replaceAll("\0", "");
  } catch {
    return UNKNOWN;
  }
}
