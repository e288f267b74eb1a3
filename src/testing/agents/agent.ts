import type { Beat } from "../../mind/beat.js";
import type { TestMind } from "../test-mind.js";

/** What a simulated agent has when a beat wakes it. Advance the clock for the time that work takes. */
export interface Wake extends TestMind {
  /** The beat that woke it, `act` or `blocked`. */
  readonly beat: Beat;
  /** From 0 up to 1, drawn from the simulation's seed. */
  readonly random: () => number;
}

/** Plays the agent for one wake. What it throws ends the simulation. */
export type SimulatedAgent = (wake: Wake) => unknown;

export const pick = <Item>(items: readonly Item[], { random }: Wake) =>
  items[Math.floor(random() * items.length)];
