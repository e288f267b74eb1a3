/** A headline without what changes from one occurrence of a mistake to the next. */
export interface Template {
  /** The wording, in lower case, with no paths, numbers, names or quoted values. */
  readonly words: readonly string[];
  /** What tells mistakes apart however alike their wording: types, codes, parameters and flags. */
  readonly marks: readonly string[];
  readonly httpStatus?: number;
}

const VALUE = " § ";

const QUOTED =
  /(?<![A-Za-z\d])(?:[bru]?'.*?'|`[^`]*?['`])(?![A-Za-z\d])|"(?:[^"\\]|\\.)*"|‘.*?’|“.*?”|「.*?」|《.*?》/g;
const HINT =
  /[.;,]? \(?(?:did you mean|perhaps you|maybe you|available \w+:|you may need|@INC ).*/i;
const LOG_PREFIX =
  /^\[?\d[\d:./TZ,+ -]{7,}\]?\s*|^(?:\S*\/)?(?:ba|z|da|k)?sh: (?:-c: )?(?:line \d+: |\d+: )?/;
const DATE_WORD =
  /\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|[AP]M|UTC|GMT)\b/g;

const PARAMETER_WORD = String.raw`(?:\b(?:param(?:eter)?|arg(?:ument)?|option|flag|switch|(?:required|unknown|missing|invalid|additional|unrecognized|unexpected) (?:field|key|propert(?:y|ie)))s?(?:\(s\))?(?: (?:are|is) required| provided but not defined)?|参数|字段|选项)`;
/** Each captures the name of a parameter. They read the line with its quotes. */
const PARAMETERS = [
  new RegExp(
    String.raw`${PARAMETER_WORD}(?: --|[:：])? ?['"\x60‘“]([^\s'"\x60’”]{1,80})['"\x60’”](?! (?:for|to) ['"\x60‘-])`,
    "gi",
  ),
  new RegExp(
    String.raw`${PARAMETER_WORD}(?: --|[:：]| |(?<![ -~])) ?([a-z][\w.]*)(?=$|[,，。（]|\.?$| \(| (?:is|must|should|cannot)\b| ?[^ -~])`,
    "gi",
  ),
  /(?:^|: |\bfield |\bproperty )['"`]?([a-z][\w.]*)['"`]? (?:is (?:a )?required|must (?:be|have|not))\b/gi,
  /(?:→ at|\bRequired at|must have required property) ['"]?([\w.[\]]+)/g,
];
const FLAG = /(?<=^|[\s'"`‘“(/:])(--?[a-zA-Z][\w-]*)(?![\w./-])/g;

const HTTP_STATUS =
  /(?:\b(?:HTTP(?:\/[\d.]+)?(?: error)?|status(?:[ _]?code)?(?: of)?|(?:error|response) code|returned(?: error)?|responded with|response|(?:API|server) error|ERROR)|状态码|错误码)[\s:：=([]{0,3}([45]\d\d)\b(?![.,]?\d| (?:rows|items|bytes|ms))|(?:^|: |[([]|\b(?:with|got|error) )([45]\d\d)[)\]:]? (?:- )?(?:Bad|Unauth|Payment|Forbid|Not |Method|Request|Conflict|Gone|Unproc|Too |Internal|Service|Gateway|Client|Server|Overload|Rate|Invalid|Incorrect)|\(([45]\d\d)\)/i;

/** Exception types, errno names and diagnostic codes. They read the line without quotes or paths. */
const CODES = [
  /\b([A-Z]\w*(?:Error|Exception))\b/g,
  /\b(E(?!RROR\b|RR\b|OF\b)[A-Z]{3,14}|EAI_[A-Z]+|ERR_[A-Z_]+|[Ee]rrno -?\d+|WinError \d+|os error \d+)\b/g,
  /\b(?:error|ERROR|SQLSTATE)[ [:]{1,2}([A-Z]{1,4}\d{3,5}|\d{4,5}(?= \(|\]))\b/g,
  /\b((?:TS|CS|SC|MSB|LNK|ORA-)\d{4,5}|[EFW]\d{3,4}(?=:? [A-Za-z[]))\b/g,
  /\(code ([\w.-]{1,60})\)/g,
];

/** Unquoted names, told by the words around them. */
const NAMES = [
  /(?<=^|: )[^\s:]+(?= (?:is not (?:defined|a function|a constructor|iterable)|has not been|undeclared))/g,
  /(?<=\b(?:variable|symbol|function|method|class|table|column|relation|package|module|subroutine|constant|branch|ref|user|host|hostname|database|target|named?|id|ID|file|directory|key|index|token|value) )[^\s:]+(?=$|[.,:)]| (?:is|does|has|was|not|already|might|in|at|called|cannot)\b)/g,
  /(?<=\b(?:undefined|ENOTFOUND|EAI_AGAIN): ?|\b(?:ENOTFOUND|EAI_AGAIN|lookup) )\S+/g,
];

const CHINESE_WORDING =
  /不存在|找不到|未找到|无法\p{sc=Han}{0,2}|失败|错误|缺少|超时|权限|拒绝|无效|不能|必须|已经?|请在?|没有/gu;
/** The words of error messages. They are never taken for part of a file's name or for a value. */
const WORDING =
  /^(?:an?|the|to|in|on|at|of|for|from|with|by|as|or|and|is|are|was|has|have|be|not?|non|too|out|can(?:not|'t)?|could(?:n't)?|does(?:n't)?|must|only|already|unable|error|fatal|fail\w*|invalid|illegal|bad|wrong|missing|un\w+(?:ed|own|able|ound)|expected|required?|denied|refused|reset|found|exists?|such|file|system|directory|open|read|write|create|load|find|locate|module|permission|connection|timeout|timed|exceeded|conflict|syntax|empty|busy|locked|killed|full|limit|forbidden|mismatch\w*|duplicate|overflow|zero|fault|credential)$/i;
const isWording = (word: string) => WORDING.test(word) || word.search(CHINESE_WORDING) >= 0;

const PATH = /[/\\]|[^.]\.[a-z][a-z\d]{0,7}(?![\w.])|^\.\w/i;
const IDENTIFIER = /[\d_$@%&#=§]|\w(?:\.|::)\w|[a-z][A-Z]|^[a-f]{8,}$/;
const SECRET_VARIABLE = /\b[A-Z][A-Z_]*_(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS)\b/g;

/** Replaces each path, and the words before it that may belong to a name with spaces. */
function maskPaths(text: string): string {
  const kept: string[] = [];
  for (const word of text.replace(CHINESE_WORDING, " $& ").split(/\s+|(?<=[，。：；（）])/)) {
    const isType = /^[\w.$]+(?:Error|Exception):?$/.test(word);
    if (isType || !(PATH.test(word) || /^[^:]+:\d+:/.test(word)) || /^I\/O$/i.test(word)) {
      kept.push(word);
      continue;
    }
    const isPartOfName = (last = "") => /^[\p{L}\d-]+$/u.test(last) && !isWording(last);
    const mayHaveSpaces = !/^(?:\.{0,2}\/|\w+:)/.test(word);
    for (let left = 3; mayHaveSpaces && left > 0 && isPartOfName(kept.at(-1)); left--) kept.pop();
    kept.push(word.endsWith(":") ? "§:" : "§");
  }
  return kept.join(" ");
}

/** In `program: subject: complaint: value`, the short parts with no wording are operands. */
function wordsOf(text: string): string[] {
  const parts = text
    .split(/:(?=\s|$)|：/)
    .map(
      (part) =>
        part.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\d_$@%&#=§]|[.':-]+(?=\w))+/gu) ?? [],
    );
  const lastSaid = parts.findLastIndex((part) => part.some(isWording));
  const isLabel = (part: readonly string[] = []) =>
    part.every((word) => /^(?:error|fatal|failed|panic|§|失败|错误)$/i.test(word)) ||
    /^(?:error|failed|失败)$/i.test(part.at(-1) ?? "");
  return parts.flatMap((part, index) => {
    const words = part.filter((word) => !IDENTIFIER.test(word));
    if (index === 0 || words.length > 2 || words.some(isWording)) return words;
    const isOperand = index < lastSaid || (lastSaid >= 0 && !isLabel(parts[lastSaid]));
    return isOperand ? [] : words;
  });
}

export function templateOf(headline: string): Template {
  const line = headline.replace(LOG_PREFIX, "").replace(HINT, "");
  const marks = new Set<string>();
  const take = (text: string, patterns: readonly RegExp[], toMark: (name: string) => string) =>
    patterns.reduce(
      (rest, pattern) =>
        rest.replace(pattern, (match, name: string) => {
          if (WORDING.test(name) && !/['"`‘“:：]/.test(match) && name !== "timeout") return match;
          marks.add(toMark(name));
          return match.replace(new RegExp(`${name.replace(/\W/g, "\\$&")}(?=\\W*$| )`), "§");
        }),
      text,
    );

  let text = line.replace(SECRET_VARIABLE, "credential");
  text = take(text, PARAMETERS, (name) => `=${name.replace(/(?<![a-z])\d+|=.*/gi, "")}`);
  text = text.replace(QUOTED, (quoted) =>
    /^.--?[a-z][\w-]*(?:=.*)?.$/i.test(quoted) ? quoted : VALUE,
  );
  text = take(text, [FLAG], (flag) => `=${flag}`).replace(QUOTED, VALUE);
  const status = HTTP_STATUS.exec(text)?.slice(1).find(Boolean);
  if (status) marks.add(status);
  text = NAMES.reduce(
    (rest, pattern) => rest.replace(pattern, (name) => (WORDING.test(name) ? name : "§")),
    text.replace(DATE_WORD, "§").replace(/\[(?:redacted|email|card)\]/g, "§"),
  );
  text = take(maskPaths(text), CODES, (code) => code);
  return {
    words: wordsOf(text).map((word) => word.toLowerCase()),
    marks: [...marks],
    ...(status && { httpStatus: Number(status) }),
  };
}

const FILLER = /^(?:and|or|an?|is|are|was|were)$/;

/** The words that carry the meaning, alike for one item and for a list of several. */
export function stemsOf({ words }: Template): string[] {
  return words.filter((word) => !FILLER.test(word)).map((word) => word.replace(/s$/, ""));
}
