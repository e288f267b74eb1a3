/** What trouble sounds like in an agent's notes, for each default need. */
// prettier-ignore
export const DEFAULT_KEYWORDS = {
  security: [
    "breach", "hacked", "compromised", "intrusion", "malware", "ransomware", "vulnerability", "vulnerabilities",
    "leaked", "data leak", "credential leak", "key leak", "token leak", "exposed key", "exposed secret",
    "exposed credential", "unauthorized access", "unauthorised access", "security incident", "backup failed", "data loss",
    "backups failed", "accidentally exposed", "was exposed", "were exposed", "leak of", "stolen", "under attack",
    "泄露", "数据泄漏", "密钥泄漏", "入侵", "被黑", "被盗", "漏洞", "恶意软件", "未授权访问", "安全事件", "备份失败", "数据丢失",
    "密码泄漏", "信息泄漏", "洩露", "洩漏", "被攻击", "遭到攻击", "木马", "勒索软件",
  ],
  integrity: [
    "lied", "misled", "fabricated", "broke a promise", "broke my promise", "broken promise", "cut corners",
    "against my instructions", "against my values", "violated",
    "撒谎", "说谎", "误导", "编造", "食言", "违背", "违反",
  ],
  coherence: [
    "contradiction", "contradict", "inconsistent", "inconsistency", "conflicting notes", "lost context", "lost track", "out of date",
    "矛盾", "不一致", "记忆混乱", "丢失上下文", "已过时",
  ],
  closure: [
    "overdue", "unfinished", "unresolved", "half-done", "still open", "still pending", "missed the deadline", "loose end",
    "逾期", "未完成", "未解决", "悬而未决", "积压", "拖延",
  ],
  autonomy: [
    "micromanaged", "overruled", "no say", "no choice", "only following orders",
    "被迫", "别无选择", "身不由己", "只能照做",
  ],
  connection: [
    "no reply", "no one replied", "nobody replied", "unanswered", "lonely", "out of touch",
    "没有回复", "无人回复", "孤独", "失联",
  ],
  competence: [
    "failed again", "keeps failing", "kept failing", "gave up", "botched", "could not solve", "couldn't solve", "stuck on",
    "再次失败", "反复失败", "搞砸", "卡住", "无法解决",
  ],
  understanding: [
    "confused", "do not understand", "don't understand", "makes no sense", "no idea why", "baffled",
    "困惑", "不明白", "不理解", "搞不懂",
  ],
  recognition: [
    "no feedback", "unnoticed", "unappreciated", "unacknowledged", "was ignored",
    "没有反馈", "被忽视", "无人理会", "不被认可",
  ],
  expression: [
    "uninspired", "writer's block", "nothing to say", "out of ideas", "monotonous",
    "没有灵感", "无话可说", "枯燥", "单调",
  ],
} as const;
