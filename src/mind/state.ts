import * as z from "zod";
import {
  continuityStateSchema,
  createContinuityState,
  type ContinuityState,
} from "../continuity/state.js";
import { createGateState, gateStateSchema, type GateState } from "../execution-gate/state.js";
import { createGuardState, guardStateSchema, type GuardState } from "../guard/state.js";
import { heartbeatStateSchema } from "../heartbeat-fsm/state-schema.js";
import { createHeartbeatState, type HeartbeatState } from "../heartbeat-fsm/state.js";
import { createNeedsState, needsStateSchema, type NeedsState } from "../needs-engine/state.js";
import {
  createReflectorState,
  reflectorStateSchema,
  type ReflectorState,
} from "../reflector/state.js";
import {
  createSubagentState,
  subagentStateSchema,
  type SubagentState,
} from "../subagent-protocol/state.js";
import { createLimitsState, limitsStateSchema, type LimitsState } from "./limits.js";

/** The whole state of a mind: one slice for each module. */
export interface MindState {
  readonly limits: LimitsState;
  readonly needs: NeedsState;
  readonly gate: GateState;
  readonly goals: HeartbeatState;
  readonly guard: GuardState;
  readonly continuity: ContinuityState;
  readonly lessons: ReflectorState;
  readonly subagents: SubagentState;
}

/** A slice that is missing from stored state starts fresh. */
export const storedSlicesSchema = z
  .object({
    limits: limitsStateSchema,
    needs: needsStateSchema,
    gate: gateStateSchema,
    goals: heartbeatStateSchema,
    guard: guardStateSchema,
    continuity: continuityStateSchema,
    lessons: reflectorStateSchema,
    subagents: subagentStateSchema,
  })
  .partial();

export function createMindState(seed: number | string): MindState {
  return {
    limits: createLimitsState(),
    needs: createNeedsState({ seed }),
    gate: createGateState(),
    goals: createHeartbeatState({ seed }),
    guard: createGuardState(),
    continuity: createContinuityState(),
    lessons: createReflectorState(),
    subagents: createSubagentState(),
  };
}
