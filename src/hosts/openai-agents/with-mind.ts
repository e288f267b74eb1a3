import type { Mind } from "../../runtime/mind.js";
import { Bridge, paragraphs } from "../common/bridge.js";
import type { HostOptions } from "../common/options.js";
import { bridges, governFunction, offer, type FunctionTool } from "./function-tools.js";
import { governPatch, governShell, type PatchTool, type ShellTool } from "./local-tools.js";

/** The part of the SDK's `Agent` that {@link withMind} uses. */
export interface OpenAiAgent {
  /** Its own tools. */
  readonly tools: readonly object[];
  /** A copy with other settings. */
  clone(config: object): OpenAiAgent;
  /** Its instructions. */
  getSystemPrompt(context: never): Promise<string | undefined>;
  /** The tools of its MCP servers. */
  getMcpTools(...args: never[]): Promise<object[]>;
}

function govern(bridge: Bridge, given: object): object {
  const tool = given as FunctionTool | ShellTool | PatchTool | { type: "hosted_tool" };
  if (tool.type === "function") return governFunction(tool);
  if (tool.type === "shell") return governShell(bridge, tool);
  return tool.type === "apply_patch" ? governPatch(bridge, tool) : tool;
}

/**
 * A copy of an agent whose tools, those of its MCP servers too, are guarded and observed, which is
 * offered the mind's own tools, and whose instructions end in the briefing. An agent that it hands
 * off to needs a call of its own.
 */
export function withMind<Agent extends OpenAiAgent>(
  mind: Mind,
  agent: Agent,
  options?: HostOptions,
): Agent {
  const bridge = new Bridge(mind, options);
  const offered = mind.tools.map((tool) => offer(bridge, tool));
  const instructions = async (context: never) =>
    paragraphs(await agent.getSystemPrompt(context), await bridge.briefing());
  for (const part of [...offered, instructions]) bridges.set(part, bridge);
  const tools = [...agent.tools.map((tool) => govern(bridge, tool)), ...offered];
  const governed = agent.clone({ tools, instructions });
  const getMcpTools = governed.getMcpTools.bind(governed);
  governed.getMcpTools = async (...args) =>
    (await getMcpTools(...args)).map((tool) => govern(bridge, tool));
  return governed as Agent;
}
