import * as z from "zod";
import { codeOf, messageOf } from "../core/error.js";
import { refuse, type Outcome } from "../core/outcome.js";
import { MAIN_AGENT, type Scope } from "../core/scope.js";
import { describeIssues } from "../core/validate.js";
import type { Mind } from "./mind.js";
import type { Runtime } from "./runtime.js";
import type { Audience, ToolDefinition } from "./tools/definition.js";
import { declareTool } from "./tools/declare.js";
import { lessonsTool } from "./tools/lessons.js";
import { jsonSchemaOf, listFields, tidy } from "./tools/schema.js";
import { statusTool } from "./tools/status.js";
import { claimsTool, reportTool } from "./tools/team.js";
import { beatTool, completeTool, deferTool } from "./tools/work.js";

/** The JSON Schema of a tool's input: an object, with no references. */
// An interface would not fit the index signatures of the frameworks' own schema types.
export type MindToolSchema = {
  /** Always `"object"`. */
  type: "object";
  /** The schema of each field. */
  properties: Record<string, Record<string, unknown>>;
  /** The fields that must be given. */
  required: string[];
};

/** What the host knows about a call of a {@link MindTool}. */
export interface MindToolOptions {
  /** Where a declaration's relative targets start. Default: the workspace. */
  readonly cwd?: string;
  /** Ends a sub-agent's wait for an answer. */
  readonly signal?: AbortSignal;
}

/** A tool through which the model talks to its mind. The set of tools can grow. */
export interface MindTool {
  /** Starts with `conatus_`. */
  readonly name: string;
  /** For the model. */
  readonly description: string;
  /** Whether no call of it changes anything. */
  readonly readOnly: boolean;
  /** Its input, as a zod schema. */
  readonly inputSchema: z.ZodObject;
  /** The same as JSON Schema. It has optional fields, so leave a provider's strict mode off. */
  readonly jsonSchema: MindToolSchema;
  /**
   * Checks the input, an object or its JSON text, and runs the tool. Give the model `text` or
   * `reason`. Bad input is refused with `invalid_input`; only a fault of the storage is thrown.
   */
  call(input: unknown, options?: MindToolOptions): Promise<Outcome<{ readonly text: string }>>;
}

const DEFINITIONS: readonly ToolDefinition[] = [
  statusTool,
  beatTool,
  completeTool,
  deferTool,
  declareTool,
  lessonsTool,
  claimsTool,
  reportTool,
];

/** The tools of the modules in use, for one scope. Schemas are built when they are first needed. */
export function toolsOf(runtime: Runtime, scope: Scope, mind: () => Mind): readonly MindTool[] {
  const audience: Audience = {
    isChild: (scope.agent ?? MAIN_AGENT) !== MAIN_AGENT,
    uses: (module) => runtime.settings.modules.includes(module),
  };
  return DEFINITIONS.filter((tool) => tool.isFor(audience)).map((tool) => {
    const { name, description, readOnly = false } = tool;
    let built: z.ZodObject | undefined;
    const schema = () => (built ??= tool.input(audience));
    const misused = (problem: string) =>
      refuse("invalid_input", `${name} got bad input: ${problem}. Correct it and call again.`);
    return {
      name,
      description,
      readOnly,
      get inputSchema() {
        return schema();
      },
      get jsonSchema() {
        return jsonSchemaOf(schema());
      },
      async call(input, options) {
        const { data, error } = schema().safeParse(tidy(schema(), input) ?? {});
        if (error) {
          const fields = listFields(schema()) || "none";
          return misused(`${describeIssues(error).join("; ")}. Its fields are: ${fields}`);
        }
        try {
          return await tool.run(data, { ...options, runtime, scope, mind: mind() });
        } catch (fault) {
          // To a module, bad input is the host's mistake. Here it is the model's.
          if (codeOf(fault) !== "invalid_input") throw fault;
          const { cause } = fault as Error;
          return misused(
            cause instanceof z.ZodError ? describeIssues(cause).join("; ") : messageOf(fault),
          );
        }
      },
    };
  });
}
