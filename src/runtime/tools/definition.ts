import type * as z from "zod";
import type { Outcome } from "../../core/outcome.js";
import type { Scope } from "../../core/scope.js";
import type { ModuleName } from "../../mind/config.js";
import type { Mind } from "../mind.js";
import type { Runtime } from "../runtime.js";
import type { MindToolOptions } from "../tools.js";

/** Whom the tools are offered to. */
export interface Audience {
  readonly isChild: boolean;
  readonly uses: (module: ModuleName) => boolean;
}

export interface Caller extends MindToolOptions {
  readonly runtime: Runtime;
  readonly scope: Scope;
  readonly mind: Mind;
}

export type Answer = Outcome<{ readonly text: string }>;

/** Descriptions are sent with every model call, so each word has to earn its place. */
export interface ToolDefinition<Schema extends z.ZodObject = z.ZodObject> {
  readonly name: `conatus_${string}`;
  readonly description: string;
  readonly readOnly?: boolean;
  isFor(audience: Audience): boolean;
  input(audience: Audience): Schema;
  run(input: z.output<Schema>, caller: Caller): Promise<Answer>;
}

/** Types `run` by the schema. */
export const defineTool = <Schema extends z.ZodObject>(tool: ToolDefinition<Schema>) => tool;

export const say = (text: string): Answer => ({ ok: true, text });
