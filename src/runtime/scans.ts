/* eslint-disable */
import type { Settings } from "../mind/config.js";
import type { NeedsObservation } from "../mind/propose-needs.js";
import type { Runtime } from "./runtime.js";

export interface ScanOptions {}
export const scanOptionsShape = {};
export function checkScanners(options: ScanOptions, settings: Settings): void {}
export async function observeNeeds(runtime: Runtime, scope: string): Promise<NeedsObservation> {
  return {};
}
