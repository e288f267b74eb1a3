const MASK = "[redacted]";

const PASSWORD_NAME = String.raw`pass(?:word|wd|phrase)|[_-]pass\b|[_-]pwd\b|密码|口令`;
const SECRET_NAME = String.raw`${PASSWORD_NAME}|secret|token(?!s|iz)|credential|(?:api|access|private|secret|signing|account|license)[_ -]?key|_key\b|[_-]auth\b|密钥|令牌`;
/** A quoted value, also inside JSON text where the quotes are escaped, or a bare one. */
const VALUE = String.raw`\\"[^"\n]{1,2048}?\\"|"(?:[^"\\\n]|\\.){1,2048}"|'[^'\n]{1,2048}'|["']?[^\s"',;&\\，；）]+`;

const KNOWN_TOKENS = [
  String.raw`[sr]k[-_](?=[\w-]{0,40}[\dA-Z])[\w-]{16,}`,
  String.raw`gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}`,
  String.raw`xox[a-z]-[\w-]{10,}|xapp-[\w-]{10,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}`,
  String.raw`(?:npm|hf|gsk|whsec|shpat|dop_v1)_[A-Za-z\d]{24,}|(?:pypi|xai)-[\w-]{32,}`,
  String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}|\d{8,10}:AA[\w-]{30,}`,
  String.raw`eyJ[\w-]{8,}(?:\.[\w-]*){0,4}`,
];

type Replacer = string | ((match: string, ...groups: string[]) => string);

/** In order. Each pattern is bounded, or consumes what it scans, so that the time stays linear. */
const RULES: readonly (readonly [RegExp, Replacer])[] = [
  [
    /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,60}-----|$)/g,
    MASK,
  ],
  [/:\/\/(?!git@)[^\s/"']{1,512}@/g, `://${MASK}@`],
  [/(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g, `$1${MASK}`],
  [new RegExp(String.raw`(?<![\w-])(?:${KNOWN_TOKENS.join("|")})`, "g"), MASK],
  [
    /((?:authorization|cookie)\\?["']?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?)(?![ \t\\"'])[^\r\n"'\\]+/gi,
    `$1${MASK}`,
  ],
  [/\b((?:Bearer|Basic) )(?=[a-z]{0,64}[\dA-Z._=-])[\w.~+/=-]{12,}/g, `$1${MASK}`],
  [
    new RegExp(
      String.raw`((${SECRET_NAME})[\w-]{0,24}\\?["']?[ \t]{0,8}(=>|[=:：]|\bis )[ \t]{0,8})(?!=)(${VALUE})`,
      "gi",
    ),
    (match, lead, name, separator, value) =>
      isSecretValue(name, separator, value) ? lead + masked(value) : match,
  ],
  [
    new RegExp(String.raw`((?<![\w-])--[\w-]{0,24}?(?:${SECRET_NAME}) )(?!-)(${VALUE})`, "gi"),
    (match, lead, value) =>
      /^(is|was|and|or|to|for|must|flag|option|argument)$/.test(value)
        ? match
        : lead + masked(value),
  ],
  [/((?<!\S)(?:-u|--user)[ =]["']?[^\s:"']{1,128}:)(?!\d+(?!\S))[^\s"']+/g, `$1${MASK}`],
  [/(\b(?:mysql\w{0,8}|mariadb|sshpass)\b[^\n]{0,200}? -p ?)(?!-)[^\s]+/g, `$1${MASK}`],
  [/([?&](?:key|sig|signature|code|x-amz-signature)=)[^\s&"']{8,}/gi, `$1${MASK}`],
  [/(?<![\w.+%-])(?!git@)[\w.+%-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi, "[email]"],
  [
    /(?<![\w.-])[2-6]\d{3}(?:[ -]?\d){9,15}(?![\w-])/g,
    (match) => (passesLuhn(match) ? "[card]" : match),
  ],
  [/(\b[a-z]:\\{1,2}Users\\{1,2})(?:[^\\/\n"':]{1,64}(?=\\)|[^\\/\s"':]+)/gi, "$1[user]"],
  [
    /((?<![\w.~-])\/(?:home|Users|var\/home|mnt\/[a-z]\/Users|[a-z]\/Users)\/)(?!\[user\])[^\s/"'`:,;)]+/g,
    "$1[user]",
  ],
  [/[\w+-]{32,}/g, (match) => (looksRandom(match) ? MASK : match)],
];

/** Prose puts colons after these names too ("unexpected token: else"), so a plain word may stay. */
function isSecretValue(name: string, separator: string, value: string): boolean {
  if (separator === "=") return true;
  if (/^[[{]/.test(value)) return false;
  if (/^\\?["'].{4}/.test(value) || (value.length >= 6 && /\d/.test(value))) return true;
  return separator !== "is " && (value.length >= 16 || /^pass|密码|口令/i.test(name));
}

function masked(value: string): string {
  const quote = /^\\?["']/.exec(value)?.[0] ?? "";
  return quote + MASK + (value.endsWith(quote) ? quote : "");
}

function passesLuhn(number: string): boolean {
  const digits = Array.from(number.replace(/\D/g, ""), Number).reverse();
  const doubled = (digit: number) => (digit > 4 ? digit * 2 - 9 : digit * 2);
  return (
    digits.reduce((sum, digit, place) => sum + (place % 2 ? doubled(digit) : digit), 0) % 10 === 0
  );
}

/** Mixed case and digits in short runs, unlike a long name, a hash in hex or a UUID. */
function looksRandom(word: string): boolean {
  const sample = word.slice(0, 128);
  if (!/\d/.test(sample) || !/[a-z]/.test(sample) || !/[A-Z]/.test(sample)) return false;
  return (sample.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0) > sample.length * 0.45;
}

/**
 * Masks keys, tokens, passwords, URL credentials, private keys, e-mail addresses, card numbers and
 * the user's name in a home path. Linear in its input, and a second pass changes nothing.
 */
export function redact(text: string): string {
  return RULES.reduce(
    (result, [pattern, replacer]) =>
      typeof replacer === "string"
        ? result.replace(pattern, replacer)
        : result.replace(pattern, replacer),
    text,
  );
}

const SECRET_FIELD = new RegExp(`(?:${SECRET_NAME}|authorization|cookie)$`, "i");
/** Too short and plain to hold a secret, as most ids, codes and event types are. */
const PLAIN = /^[a-z][a-z._]{0,30}(?:-\d{1,9})?$/;

/** JSON text of a value with every string redacted, and fields that are named as secrets masked. */
export function redactedJson(value: unknown): string {
  return JSON.stringify(value, (field, item: unknown) => {
    if (typeof item !== "string") return item;
    if (SECRET_FIELD.test(field)) return MASK;
    return PLAIN.test(item) ? item : redact(item);
  });
}
