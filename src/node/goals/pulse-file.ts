import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { codeOf, messageOf } from "../../core/error.js";
import type { HeartbeatContext, HeartbeatState } from "../../heartbeat-fsm/state.js";
import type { GoalFiles } from "../../heartbeat-fsm/sync.js";
import { VIEW_MARKER } from "../markdown.js";
import { decodeText, encodingOf, readBytes, replaceFile } from "../text-file.js";
import { parsePulse } from "./parse-pulse.js";
import { renderPulse } from "./render-pulse.js";

const fingerprintOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
const looseText = (bytes: Uint8Array) => new TextDecoder(encodingOf(bytes)).decode(bytes);

/** What there is to import, if the file is another program's. One that is illegible imports nothing. */
export async function readForeignPulse(path: string, timeZone: string): Promise<GoalFiles> {
  const bytes = await readBytes(path);
  if (!bytes || looseText(bytes).includes(VIEW_MARKER)) return {};
  const fingerprint = fingerprintOf(bytes);
  try {
    const { problems, ...pulse } = parsePulse(decodeText(bytes, path), path, timeZone);
    return { pulse: { ...pulse, fingerprint }, problems };
  } catch (error) {
    return { pulse: { fingerprint, beats: [], counters: [] }, problems: [messageOf(error)] };
  }
}

/**
 * Writes the view if it has changed, and reports each path written. Another program's file is left
 * alone until the state has imported it, and is then backed up first.
 */
export async function writePulse(
  path: string,
  state: HeartbeatState,
  context: HeartbeatContext,
  wrote: (path: string) => void,
): Promise<void> {
  const bytes = await readBytes(path);
  const present = bytes && looseText(bytes);
  const view = renderPulse(state, context);
  if (present === view) return;
  if (bytes && !present?.includes(VIEW_MARKER)) {
    if (fingerprintOf(bytes) !== state.importedPulse) return;
    wrote(await backUp(path, bytes));
  }
  await replaceFile(path, view);
  wrote(path);
}

async function backUp(path: string, bytes: Uint8Array): Promise<string> {
  for (let number = 1; ; number++) {
    const backup = path.replace(/\.md$/, `.backup${number > 1 ? `-${number}` : ""}.md`);
    try {
      await writeFile(backup, bytes, { flag: "wx", flush: true });
      return backup;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      const taken = await readBytes(backup).catch(() => undefined);
      if (taken && Buffer.compare(taken, bytes) === 0) return backup;
    }
  }
}
