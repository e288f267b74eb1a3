import { ConatusError } from "../core/error.js";

interface Variable {
  /** The setting that it replaces. */
  readonly path: readonly string[];
  readonly expects: string;
  /** `undefined` if the text is not what it expects. */
  readonly parse: (text: string) => unknown;
}

const anyText = { expects: "text", parse: (text: string) => text };

const SWITCH_WORDS = new Map([
  ...["1", "true", "on", "yes"].map((word) => [word, true] as const),
  ...["0", "false", "off", "no"].map((word) => [word, false] as const),
]);
const onOrOff = {
  expects: '"on" or "off"',
  parse: (text: string) => SWITCH_WORDS.get(text.toLowerCase()),
};
const wholeNumber = {
  expects: "a whole number",
  parse: (text: string) => (/^\d+$/.test(text) ? Number(text) : undefined),
};
const list = { expects: "a list", parse: (text: string) => text.split(/[\s,]+/).filter(Boolean) };

/** Every variable that conatus reads. */
const VARIABLES: Record<string, Variable> = {
  CONATUS_GUARD: { path: ["guard", "enabled"], ...onOrOff },
  CONATUS_GUARD_OBSERVE_ONLY: { path: ["guard", "observeOnly"], ...onOrOff },
  CONATUS_GUARD_DISABLED_RULES: { path: ["guard", "disabledRules"], ...list },
  CONATUS_DECLARATION_LIFETIME_MS: { path: ["guard", "declarationLifetimeMs"], ...wholeNumber },
  CONATUS_SKILLS_DIR: { path: ["lessons", "skillsDir"], ...anyText },
  CONATUS_FAILURE_THRESHOLD: { path: ["lessons", "threshold"], ...wholeNumber },
  CONATUS_TAG: { path: ["tag"], ...anyText },
};

/** The settings that `CONATUS_*` variables give. An empty variable counts as unset. */
export function environmentConfig(environment: NodeJS.ProcessEnv): object {
  const config: Record<string, unknown> = {};
  for (const [name, { path, expects, parse }] of Object.entries(VARIABLES)) {
    const text = environment[name]?.trim();
    if (!text) continue;
    const value = parse(text);
    if (value === undefined) {
      throw new ConatusError(
        "invalid_config",
        `${name} is "${text}".`,
        `Set it to ${expects}, or unset it.`,
      );
    }
    let parent = config;
    for (const key of path.slice(0, -1)) parent = (parent[key] ??= {}) as Record<string, unknown>;
    parent[path.at(-1) ?? ""] = value;
  }
  return config;
}
