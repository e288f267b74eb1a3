import type { ErrorClass } from "../error-class.js";
import type { Template } from "./template.js";

type Rules = readonly (readonly [ErrorClass, RegExp])[];

/** Where the quoted value or the layout decides. These read the headline as it was written. */
const LAYOUT_RULES: Rules = [
  ["missing_path", /(?:find module|resolve|load such file --) ['"]?(?:[./]|[A-Z]:\\|@\/|~\/)/i],
  [
    "missing_command",
    /\bspawn(?:Sync)? \S+ ENOENT|^(?:\S*\/)?(?:env|xargs|nohup|make(?:\[\d+\])?): (?!\*)\S+: No such file|: \d+: \S+: not found$|sh: \S+: not found$|^fish: Unknown command|: bad interpreter/,
  ],
  ["missing_package", /Can't locate \S+\.pm in @INC|cannot find -l\w|Could NOT find /],
  ["busy", /\.lock['"]?: File exists/],
];

/** The rest read lower-case words, with types and codes spelled out and no values. In order. */
const WORDING_RULES: Rules = [
  [
    "unknown_tool",
    /(?:unknown|no such|unavailable) tool|tool (?:not found|does not exist|is not (?:available|registered))|(?:未知|没有).{0,3}工具|工具 ?不存在/,
  ],
  [
    "invalid_output",
    /output (?:schema|validation)|tool output|structured content|输出.{0,12}(?:不符|校验)/,
  ],
  ["general", /\bassert(?:ion)?\b/],
  ["undefined_name", /\b(?:name|reference|key|attribute|unbound local) error/],
  ["syntax", /\b(?:syntax|indentation) error/],

  [
    "credentials",
    /unauthori[sz]ed|unauthenticated|authentication (?:failed|required|error)|not (?:logged in|authenticated)|(?:\bno|missing|invalid|incorrect|expired|bad|locate|load|set the|provide an?) (?:\w+ ){0,2}(?:api ?key|credential|(?:access|auth|bearer) token)|(?:api ?key|credentials?|(?:access|auth|security) token) (?:\w+ ){0,5}(?:missing|not set|not found|not configured|invalid|required|expired|must be set|not provided)|token (?:has )?expired|could not read username|no password supplied|log ?in (?:required|first)|eneedauth|host key verification|certificate (?:verif|has expired|problem)|self.signed cert|密钥|凭[证据]|未登录|未授权|认证 ?失败|鉴权|令牌/,
  ],
  [
    "permission",
    /permission (?:denied|error)|access (?:is )?denied|not permitted|forbidden|\be(?:acces|perm|rofs)\b|read.?only (?:file ?system|database|transaction)|insufficient (?:priv|perm|scope)|(?:not have|no) permission|not authori[sz]ed|must be (?:root|superuser|owner)|are you root|password is required|externally.managed|(?:sandbox|policy) (?:\w+ ){0,2}(?:den|block|refus|reject|violat|prevent|forbid|does not)|(?:denied|blocked|refused|rejected|allowed|disabled|prohibited) (?:\w+ ){0,4}(?:sandbox|policy|administrator|this system)|权限|拒绝 ?访问|访问被 ?拒绝|禁止|只读|沙[箱盒]|不允许的操作/,
  ],
  [
    "missing_command",
    /command not found|not recognized as (?:an internal|the name|a name)|executable (?:file )?(?:not found|doesn't exist)|not found in path|cannot run program|未找到 ?命令|找不到 ?命令|命令 ?未找到|不是内部或外部|无法将/,
  ],
  [
    "missing_package",
    /no module named|module not found|(?:cannot|can't|could not) find (?:a )?(?:module|package|crate|gem)|cannot load such file|no package called|no required module|package (?:does not exist|was not found)|(?:not|isn't) installed|shared (?:librar|object file)|library not (?:loaded|found)|no class def found|class not found exception|未安装|没有 ?安装/,
  ],
  [
    "resources",
    /no space left|disk (?:is )?full|disk quota|not enough (?:space|memory)|out of memory|memory (?:error|exhausted|allocation (?:of bytes )?failed)|(?:cannot|unable to) allocate|bad alloc|\boom|too many open files|\be(?:nospc|nomem|mfile|dquot)\b|^(?:line )?killed\b|insufficient quota|credit balance|(?:空间|内存|余额)不足|磁盘 ?已 ?满|内存溢出/,
  ],

  [
    "rate_limit",
    /rate.?limit|too many (?:requests|connections|clients)|throttl|resource exhausted|quota exceeded|频繁|限流|频率/,
  ],
  [
    "server_error",
    /internal server error|service (?:is )?unavailable|bad gateway|overloaded|temporarily unavailable|(?:try again|retry) later|system is starting up|服务器?(?:内部|暂时|不可用|繁忙)|系统繁忙|稍后/,
  ],
  [
    "timeout",
    /timed? out|timedout|(?<!(?:invalid|missing|unknown|negative|for|of) )\btimeout\b(?! (?:must|should|is|value|cannot|invalid))|deadline exceeded|超时/,
  ],
  [
    "network",
    /connection (?:\w+ ){0,2}(?:refused|reset|closed|aborted|error|lost|terminated)|(?:failed to|could not|couldn't|cannot|can't|unable to) connect|connect (?:exception|error)|socket hang up|(?:could not|couldn't|unable to) (?:resolve|translate) (?:host|proxy)|name (?:resolution|or service not known)|no such host|unknown host|getaddrinfo|gaierror|unreachable (?:host|network)|(?:network|host) (?:is )?(?:unreachable|error)|no route to host|empty reply|other side closed|closed the connection|remote disconnected|\be(?:conn\w+|notfound|ai again|\w+unreach)\b|\bdns\b|连接.{0,4}(?:拒绝|重置|失败|断开|中断)|拒绝 ?连接|无法 ?连接|无法解析 ?(?:主机|域名)|域名解析|网络/,
  ],
  [
    "busy",
    /(?:database|table|file) is locked|(?:get|acquire|obtain|waiting for) (?:\w+ ){0,2}lock|(?:unable to|could not) lock|lock (?:is )?(?:held|busy)|deadlock detected|\be?busy\b|\beagain\b|used by another process|被锁|锁定|被?占用/,
  ],

  [
    "conflict",
    /conflict|\bstale\b|(?:modified|changed) (?:since|by|on disk)|non.fast.forward|fetch first|would be overwritten|version mismatch|precondition failed|冲突|被修改/,
  ],
  ["encoding", /unicode|codec|encoding|\butf\b|byte sequence|malformed input|unmappable|编码|乱码/],
  [
    "missing_path",
    /no such file|enoent|enotdir|not a directory|(?:file|path|directory) (?:not found|does not exist)|(?:cannot|can't|could not) (?:find (?:the )?(?:path|file)|open)|pathspec|no rule to make|(?:文件|路径|目录).{0,4}不存在|找不到.{0,4}(?:文件|路径)|没有 ?那个文件/,
  ],
  [
    "no_match",
    /(?:string|text|pattern) (?:to replace )?(?:was )?not found|no match|matches of the string|patch (?:does not apply|failed)|hunk failed/,
  ],
  [
    "invalid_arguments",
    /(?:invalid|unknown|unrecognized|unexpected|illegal|missing|required|bad|no such) (?:\w+ ){0,2}(?:option|flag|switch|arg|param|field|operand|input)|validation|invalid type|required property|(?:is|are) required|requires an? (?:argument|value)|wrong args|参数|字段|选项/,
  ],
  [
    "syntax",
    /syntax|(?:parse|parser|decode) error|unterminated|unexpected (?:token|end|eof)|unmatched|unclosed|missing (?:separator|close)|expected before|语法/,
  ],
  [
    "undefined_name",
    /undeclared|undefined (?:reference|variable|subroutine|method)|not (?:defined|declared)|cannot find (?:name|symbol|value|function)|no such (?:table|column|variable)|unbound variable|global symbol|invalid command name|未定义/,
  ],
  [
    "type_mismatch",
    /type error|mismatched types|incompatible type|not assignable|(?:cannot|invalid) conver|null pointer|class cast|类型/,
  ],
];

const STATUSES: Readonly<Record<number, ErrorClass>> = {
  400: "invalid_arguments",
  401: "credentials",
  402: "resources",
  403: "permission",
  404: "missing_path",
  407: "credentials",
  408: "timeout",
  409: "conflict",
  412: "conflict",
  422: "invalid_arguments",
  423: "busy",
  429: "rate_limit",
};

/** What shells and `timeout` mean by these, for a failure that says nothing. */
export const EXIT_CODES: Readonly<Record<number, ErrorClass>> = {
  124: "timeout",
  126: "permission",
  127: "missing_command",
  137: "resources",
  9009: "missing_command",
};

const firstMatch = (rules: Rules, text: string) => rules.find(([, rule]) => rule.test(text))?.[0];
const spelledOut = (code: string) =>
  code
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .replace(/[_.-]/g, " ")
    .toLowerCase();

/** The class of a headline, if a rule knows it. `output` is all the lines that it came from. */
export function classify(
  headline: string,
  { words, marks, httpStatus }: Template,
  output: readonly string[],
): ErrorClass | undefined {
  if (httpStatus) return httpStatus >= 500 ? "server_error" : (STATUSES[httpStatus] ?? "general");
  const shows = (pattern: RegExp) => output.some((line) => pattern.test(line));
  if (/^KeyError: '[A-Z_]+(?:KEY|TOKEN|SECRET|PASSWORD)'/.test(headline) && shows(/environ\b/)) {
    return "credentials";
  }
  if (/fatal error: .*(?:No such file|not found)/.test(headline) && shows(/\| #include </)) {
    return "missing_package";
  }
  const codes = marks.filter((mark) => !mark.startsWith("=")).map(spelledOut);
  return (
    firstMatch(LAYOUT_RULES, headline) ??
    firstMatch(WORDING_RULES, [words.join(" "), ...codes].join(" | "))
  );
}
