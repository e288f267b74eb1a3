// Whether a line reports what a keyword names, or denies it. English and Chinese.

/** How far on either side of a keyword its clause is read, in characters. */
const REACH = 100;
/** How many words may stand between a negation and what it denies. */
const NEGATION_WORDS = 7;

const WORD_END = /[a-z\d]$/;
const WORD_START = /^[a-z\d]/;
const ENDING = /^(?:e?[sd])?(?![a-z\d])/;

/** A comma ends a clause, unless it is one of a list: "no breach, leak or intrusion". */
const CLAUSE_END =
  /[.!?](?= |$)|[;。—|(]| --? |,(?!(?: [\w-]+){0,3}(?:,(?: [\w-]+){1,3})*,? n?or )|\b(?:but|and|however|because|although|after|until|when|then|so)\b|但|不过|然而|因为|导致|却/g;

const NEGATION =
  /\b(?:no|not|never|none|nothing|neither|nor|without|zero|cannot|ruled out|free of|den(?:y|ie[sd]))\b|n't\b|(?<![\w.:-])0 |没|未|无|不是|不存在|不会|不再|并非|并不|排除|否认|零/g;
/** These look like negations and deny nothing. */
const NO_DENIAL =
  /\b(?:not (?:only|sure|clear)|no (?:doubt|idea|one))\b|(?:n't|not) (?:know|notice|stop|rule out)|无法排除|不排除|无法|无意|未经|未授权|未能|未知|未加密|没想到/g;
/** Looking for trouble, or guarding against it, is not having it. */
const PRECAUTION =
  /\b(?:(?:check|scan|search|look|test|watch|monitor)\w*(?: \S+){0,3} for|in case of|to (?:prevent|avoid)|if|whether)\b|是否|防止|避免|以防|如果/;
const DENIED_AFTER =
  /^[\s*_]*(?:\w+ ?)?[:=?-][\s*_]*(?:(?:none|no|0|false|negative)(?: found| detected)?|无|没有|否)[\s*_]*(?:$|[.,;。])|^(?: \w+){0,3}(?:(?: not|n't| never)(?: been)? (?:found|detected|seen|observed|occur|happen)| ruled out| a false (?:alarm|positive))|^-free|^.{0,4}(?:[未没]有?发[生现]|不存在|已排除|误报)/;
const MENDED = /\b(?:fixed|resolved|patched|corrected)\b|修复|解决|更正/;
const STILL_TO_MEND = /\b(?:be|being|get)\b|[待需要在法]/;

/** Text as keywords are matched: in one case, one width and one spacing, without Markdown's escapes. */
export function plainText(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\\(?=[!-/:-@[-`{-~])/g, "")
    .replaceAll("’", "'")
    .replace(/\s+/g, " ")
    .trim();
}

function endsInNegation(text: string): boolean {
  const denied = text.replace(NO_DENIAL, " ").split(NEGATION);
  const since = denied.at(-1) ?? "";
  return denied.length > 1 && since.trim().split(" ").length <= NEGATION_WORDS;
}

/** The parts of a keyword's clause before it and after it. */
function clauseAround(line: string, start: number, end: number): [string, string] {
  const from = Math.max(0, start - REACH);
  let [opens, closes] = [from, end + REACH];
  for (const boundary of line.slice(from, closes).matchAll(CLAUSE_END)) {
    const at = from + boundary.index;
    if (at < start) opens = at + boundary[0].length;
    else if (at >= end) closes = Math.min(closes, at);
  }
  return [line.slice(opens, start), line.slice(end, closes)];
}

function isDenied(line: string, start: number, end: number): boolean {
  const [before, after] = clauseAround(line, start, end);
  const rest = `${before} ${after}`;
  const mended = MENDED.exec(rest);
  // "Fixed the breach" is over. "Have not fixed the breach" is not, though it has a negation.
  if (mended) {
    const lead = rest.slice(0, mended.index);
    return !endsInNegation(lead) && !STILL_TO_MEND.test(lead);
  }
  if (endsInNegation(before) || DENIED_AFTER.test(line.slice(end, end + REACH))) return true;
  return PRECAUTION.test(before);
}

/** Both are {@link plainText}. An English keyword is a whole word, and may end in -s or -ed. */
export function reports(line: string, keyword: string): boolean {
  for (let at = line.indexOf(keyword); at >= 0; at = line.indexOf(keyword, at + 1)) {
    if (WORD_START.test(keyword) && WORD_END.test(line.charAt(at - 1))) continue;
    const end = at + keyword.length;
    const ending = WORD_END.test(keyword) ? ENDING.exec(line.slice(end, end + 3))?.[0] : "";
    if (ending !== undefined && !isDenied(line, at, end + ending.length)) return true;
  }
  return false;
}
