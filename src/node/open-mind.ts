import { join, resolve } from "node:path";
import * as z from "zod";
import { STORE_FOLDER } from "../core/layout.js";
import { parseInput } from "../core/validate.js";
import { mindOf } from "../runtime/create-mind.js";
import type { Mind } from "../runtime/mind.js";
import type { MindOptions } from "../runtime/options.js";
import { createRuntime, type Runtime } from "../runtime/runtime.js";
import { fileStorage } from "../storage/file/index.js";
import { attachContinuity } from "./continuity/attach.js";
import { fileWorkspace, type FileWorkspaceOptions } from "./file-workspace.js";
import { goalsEffect } from "./goals-effect.js";
import { loadConfig } from "./load-config.js";
import { realTerrain } from "./real-terrain.js";
import { skillsEffect } from "./skills-effect.js";

/** Options of {@link openMind}. */
export interface OpenMindOptions extends MindOptions, FileWorkspaceOptions {}

export function openRuntime(
  folder: string,
  { allowBroadWorkspace, ...options }: OpenMindOptions,
): Runtime {
  const workspace = fileWorkspace(folder, { allowBroadWorkspace });
  const { root } = workspace;
  const runtime = createRuntime({
    ...options,
    workspace: options.workspace ?? workspace,
    storage: options.storage ?? fileStorage(join(root, STORE_FOLDER)),
    config: loadConfig(root, options.config),
  });
  const { modules } = runtime.settings;
  if (modules.includes("heartbeat-fsm")) runtime.effects.push(goalsEffect(runtime, root));
  const skillsDir = resolve(root, runtime.settings.lessons.skillsDir);
  if (modules.includes("reflector")) runtime.effects.push(skillsEffect(runtime, skillsDir));
  if (modules.includes("continuity")) attachContinuity(runtime, root);
  runtime.terrain = realTerrain([root, resolve(folder)], runtime.settings.lessons.skillsDir);
  return runtime;
}

/**
 * Opens the mind of a folder, which is its workspace and keeps its state in `.conatus`. Settings
 * come from the folder's `conatus.config.json`, then `CONATUS_*` variables, then `options.config`.
 * Returns at once, and writes nothing until something changes.
 */
export function openMind(folder: string, options: OpenMindOptions = {}): Mind {
  parseInput(z.object({}), options, "openMind");
  return mindOf(openRuntime(folder, options), {});
}
