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
  /[.!?](?= |$)|[;。—|(]| --? |,(?!(?: [\w-]+){0,3}(?:,(?: [\w-]+){1,3})*,? n?or |\p{sc=Han}{1,8}或)|(?<!(?:signs?|evidence|traces?) of \w+ )\band\b|\b(?:but|however|because|although|after|until|when|then|so)\b|但|不过|然而|因为|导致|却/gu;

const NEGATION =
  /\b(?:no|not|never|none|nothing|neither|nor|without|zero|cannot|ruled out|free of|den(?:y|ie[sd]))\b|n't\b|(?<![\w.:-])0 |[没沒未无無]|不曾|不是|不存在|不会|不再|并非|并不|排除|否认|零/g;
/** This denies all the rest of its clause. */
const NO_SIGN = /\bno (?:sign|evidence|indication|trace)/;
/** These look like negations and deny nothing. */
const NO_DENIAL =
  /\b(?:not (?:only|sure|clear|good|great)|no (?:doubt|idea|one)|without(?: \S+){1,3} (?:was|were|got|is|has))\b|(?:n't|not) (?:know|notice|stop|rule out)|can(?:'t|not) believe|无法排除|不排除|无[法意线论疑效数]|未[经能知来]|未授权|未加密|没[想料]到|零[日点时]/g;
/** Looking for trouble, guarding against it or reading of it is not having it. */
const PRECAUTION =
  /\b(?:(?:check|scan|search|look|test|watch|monitor)\w*(?: \S+){0,3} for|(?:read|reading)(?: \S+){0,3} about|(?:article|paper)s? (?:about|on)|(?:precaution|guard|protect)\w* against|in case of|to (?:prevent|avoid)|if|whether)\b|是否|防止|避免|以防|如果/;
const DENIED_AFTER =
  /^[\s*_]*(?:\w+ ?)?[:=?|-][\s*_]*(?:(?:none|no|0|false|negative)(?: found| detected)?|无|没有|否)[\s*_]*(?:$|[.,;。|])|^(?: \w+){0,3}(?:(?: not|n't| never)(?: been)? (?:found|detected|seen|observed|occur|happen)| ruled out)|^-free|^.{0,4}(?:[未没]有?发[生现]|不存在|已排除)/;
/** The keyword only names a tool or a plan, as in "malware scan". Then its result is what counts. */
const NAMES_A_MEASURE =
  /^[ -](?:(?:scan|check|test|audit|drill)\w*|detection|prevention|protection|response plan|policy|training)\b|^(?:扫描|检测|检查|防护|演练)/;
const ALARM =
  /\b(?:found|flagged|detected|reported|shows?|fired|triggered)\b(?![: ]*(?:no|nothing|none|zero|0)\b)|(?:发现|检出)(?! ?0)|[告报]警/;
const FALSE_ALARM = /false (?:alarm|positive)|误报|虚惊/;
/** Words next to a keyword that give it another sense, or say that it is dealt with. */
const HARMLESS_BEFORE =
  /\b(?:cleared|finished|closed|answered)(?: all| the| my| \d+)* $|(?:\bmemory |内存|句柄)$/;
const MENDED = /\b(?:fixed|resolved|patched|corrected)\b|修复|修补|解决|更正/;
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

/** Whether a text has a match that no negation stands before. */
function affirms(text: string, pattern: RegExp): boolean {
  const match = pattern.exec(text);
  if (!match) return false;
  const [before] = clauseAround(text, match.index, match.index + match[0].length);
  return !endsInNegation(before);
}

function isDenied(line: string, start: number, end: number): boolean {
  const [before, after] = clauseAround(line, start, end);
  const onwards = line.slice(end, end + REACH);
  if (NAMES_A_MEASURE.test(onwards)) return !affirms(onwards, ALARM);
  if (HARMLESS_BEFORE.test(before) && !endsInNegation(before)) return true;
  if (affirms(onwards, FALSE_ALARM)) return true;
  const rest = `${before} ${after}`;
  const mended = MENDED.exec(rest);
  // "Fixed the breach" is over. "Have not fixed the breach" is not, though it has a negation.
  if (mended) {
    const lead = rest.slice(0, mended.index);
    return !endsInNegation(lead) && !STILL_TO_MEND.test(lead);
  }
  if (endsInNegation(before) || DENIED_AFTER.test(onwards)) return true;
  return NO_SIGN.test(before) || (PRECAUTION.test(before) && !affirms(after, ALARM));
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
