import { ConatusError } from "../core/error.js";

interface Variable {
  /** The setting that it replaces. */
  readonly path: readonly string[];
  readonly expects: string;
  /** `undefined` if the text is not what it expects. */
  readonly parse: (text: string) => unknown;
}

const anyText = { expects: "text", parse: (text: string) => text };

/** Every variable that conatus reads. */
const VARIABLES: Record<string, Variable> = {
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
