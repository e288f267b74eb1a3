import { anyOf } from "./pattern.js";

/** The lines of an output that explain the failure. */
export interface Headline {
  /** What went wrong, with its continuation and its root cause. Empty if nothing is said. */
  readonly text: string;
  /** Complaints close by, nearest first, which may give the reason behind a vague headline. */
  readonly neighbours: readonly string[];
}

const CARETS = /^[\s|+]*[\^~][\s^~-]*(?:error here)?$/;
/** The line after one of these is the program's own text. */
const BEFORE_SOURCE = /^\s+(?:File ".*", line \d|while executing|invoked from within)/;

/** Stack frames, quoted source, progress, warnings and hints. */
const NOISE = anyOf(
  /^\s+(?:at |from \S+:\d|File "|\d+: |\.\.\. \d|while executing|invoked from|\((?:file|procedure) )/,
  /^\s*(?:\d*\s*\|(?!\s+[A-Z][a-z]+ )|>\s|\+ |--> |= |[✓✔√]|ok \d|PASS\b|LINE \d|At \S.*char:\d)/,
  /^Traceback |^During handling|^The above exception|^Node\.js v|^Require stack|^goroutine \d/,
  /^(?:\S+ ){0,3}\[?(?:INFO|DEBUG|TRACE|WARN|WARNING|NOTICE|warn|notice)\b/,
  /(?:^|: )\s*(?:[Ww]arning|[Nn]ote|help|[Hh]int|HINT|DETAIL|[Uu]sage)(?:\[\w+\])?:|\wWarning:/,
  /^Try .*help|: line \d+: `.*'$|: In (?:function|member|instantiation)|^In file included/,
  /(?:\.\.\. ok| PASSED\b.*)$|^npm (?:error|ERR!)(?:$| (?:code|errno|syscall|path|A complete) )/,
);

/** Says that something failed and leaves the reason to another line. */
const TRAILER = anyOf(
  /\*\*\* \[.*\] Error|returned \d+ exit status|aborting due to|could not compile|^(?:Found )?\d+ errors?\b/i,
  /^\W*(?:error: )?(?:(?:command|process|script) )?(?:failed|exited|finished|exit)(?: with)?(?: non-zero)?(?: exit)? (?:code|status):? \d+\W*$/i,
  /^(?:error: )?Command failed|Exiting with failure|not recoverable|Child returned status|errors occurred/,
  /compilation (?:terminated|aborted|failed|errors)|build failed|^Automatic merge|For more information/i,
  /Could not read from remote|failed to push some|linker command failed|linking with .* failed/,
  /^\s*(?:[=_⎯-]{3}|FAIL(?:ED|URES?)?\b|Tests?\b.*\d+ failed|test .* FAILED|error: test failed)/,
);

const EXCEPTION =
  /^(?:E\s+|\s*|Uncaught |Exception in thread ".*" |Unhandled exception\. )(?:[\w$]+(?:\.|::))*(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?(?::|$)/;
const LABELLED =
  /(?:^|[:\])-] |^npm |^\s+\d+:\d+\s+|^\w+ )\s*(?:fatal(?: error)?|error|ERR!|panic)(?:\[\w+\]| [A-Z]*\d+(?: \(\w+\))?)?(?::|\s\s| at | in )|^npm (?:error|ERR!) |^CONFLICT|panicked at|^E\s{3}| at .+ line \d+(?:[.,]|$)/i;
const COMPLAINT =
  /\b(?:errors?|fail(?:ed|ure|s)?|cannot|can't|could ?n[o']t|unable|not|no|invalid|illegal|unknown|unrecognized|unexpected|expected|undefined|missing|denied|refused|rejected|must|required?|bad|wrong|unterminated|unmatched|timed out|timeout|exceeded|killed|fault|already|too)\b|失败|错误|无法|不|未|缺少|超时|拒绝/i;
const FROM_PROGRAM = /^(?![A-Z][a-z]+: )[^\s:]+(?::\d+)*: \S/;
const ROOT_CAUSE = /^\s*(?:\[cause\]|Caused by|cause):/;
/** A headline whose substance is on the next line. */
const UNFINISHED = /[:：]$|validation errors? for \S+$/;

enum Rank {
  Noise,
  Plain,
  Trailer,
  Complaint,
  Reported,
  Labelled,
  Exception,
}

function rank(line: string, index: number, lines: readonly string[]): Rank {
  if (!/\p{L}/u.test(line) || NOISE.test(line)) return Rank.Noise;
  const previous = lines[index - 1] ?? "";
  if (BEFORE_SOURCE.test(previous) && /^[\s"]/.test(line)) return Rank.Noise;
  if (TRAILER.test(line)) return Rank.Trailer;
  if (EXCEPTION.test(line)) return Rank.Exception;
  if (CARETS.test(lines[index + 1] ?? "") && !/^\S+: /.test(line)) return Rank.Noise;
  if (LABELLED.test(line)) return Rank.Labelled;
  const fromProgram = FROM_PROGRAM.test(line) && !line.endsWith(":");
  if (COMPLAINT.test(line)) return fromProgram ? Rank.Reported : Rank.Complaint;
  if (/^\s+while executing/.test(lines[index + 1] ?? "")) return Rank.Reported;
  return Rank.Plain;
}

/** Compilers put the telling error first. Python puts it last, and so does ordinary output. */
function pick(lines: readonly string[], ranks: readonly Rank[]): number {
  const traceback = lines.findLastIndex((line) => /^Traceback \(/.test(line));
  const raised = lines.findIndex(
    (line, index) => traceback >= 0 && index > traceback && /^[\w.]+(?::|$)/.test(line),
  );
  if (raised >= 0) return raised;
  const best = ranks.reduce((highest, next) => (next > highest ? next : highest), Rank.Noise);
  return best <= Rank.Plain ? ranks.lastIndexOf(best) : ranks.indexOf(best);
}

export function findHeadline(lines: readonly string[]): Headline {
  const ranks = lines.map(rank);
  const at = pick(lines, ranks);
  const line = lines[at] ?? "";
  const after = lines.slice(at + 1, at + 200);
  const parts = [line];
  if (/validation errors? for/.test(line) && after[1]) {
    parts.push(`parameter '${after[0] ?? ""}':`, after[1].replace(/\[type=.*/, ""));
  } else if (UNFINISHED.test(line) && ranks[at + 1]) parts.push(after[0] ?? "");

  const cause = after.findLastIndex((next) => ROOT_CAUSE.test(next));
  if (cause >= 0) parts.push(...after.slice(cause, cause + (after[cause]?.endsWith(":") ? 2 : 1)));

  const isFinal = ranks[at] === Rank.Exception && !/^Error/.test(line);
  const neighbours = (isFinal ? [] : [-1, 1, -2, 2, 3])
    .filter((offset) => (ranks[at + offset] ?? Rank.Noise) >= Rank.Reported)
    .map((offset) => lines[at + offset] ?? "");
  return { text: parts.map((part) => part.trim()).join(" "), neighbours };
}
