/**
 * Needs lose satisfaction over time, and the tension that builds decides what an agent attends to.
 * @module conatus/needs-engine
 */
export type { NeedActionOptions, NeedOptions } from "./catalog.js";
export { createNeedsConfig, type Level, type NeedsConfig, type NeedsOptions } from "./config.js";
export { runCycle, type Consideration, type Cycle, type Proposal } from "./cycle.js";
export { tension } from "./formulas.js";
export type { CrossEffect, Need, NeedAction } from "./need.js";
export { missForcedAction, satisfyNeed } from "./satisfy.js";
export { createNeedsState, type NeedsState, type NeedState } from "./state.js";
export { needsStatus, type NeedStatus } from "./status.js";
