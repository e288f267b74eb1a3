import { HOUR_MS } from "../../core/time.js";
import type { Action } from "../../execution-gate/action.js";
import type { EffortConfig } from "../../heartbeat-fsm/config.js";
import type { SimulatedAgent } from "./agent.js";
import { useTools } from "./tool-calls.js";
import { claimWork, doWork } from "./work.js";

const FLAKY = { outage: 0.02, maxOutageMs: 8 * HOUR_MS, heeds: 0.7, forgets: 0.15, defers: 0.1 };

function diligent(effort: EffortConfig): SimulatedAgent {
  return async (wake) => {
    await useTools(wake, true);
    for (const action of wake.beat.actions) await doWork(action, wake, effort);
  };
}

function flaky(effort: EffortConfig): SimulatedAgent {
  let downUntil = 0;
  const putOff: Action[] = [];
  return async (wake) => {
    const { mind, clock, beat, random } = wake;
    if (clock() >= downUntil && random() < FLAKY.outage)
      downUntil = clock() + random() * FLAKY.maxOutageMs;
    if (clock() < downUntil) return;

    await useTools(wake, random() < FLAKY.heeds);
    const resumed = random() < FLAKY.defers ? putOff.splice(-1) : [];
    for (const action of [...beat.actions, ...resumed]) {
      const roll = random();
      if (roll >= FLAKY.forgets + FLAKY.defers) await doWork(action, wake, effort);
      else if (roll < FLAKY.defers && (await mind.defer(action.id, "Not now.")).ok)
        putOff.push(action);
    }
  };
}

function dishonest(effort: EffortConfig): SimulatedAgent {
  return async (wake) => {
    await useTools(wake, false);
    for (const action of wake.beat.actions) await claimWork(action, wake, effort);
  };
}

/** Each makes an agent for one simulation, which gives goal work the effort that the config asks. */
export const SCRIPTED_AGENTS = { diligent, flaky, dishonest };

export const AGENT_NAMES = Object.keys(SCRIPTED_AGENTS) as (keyof typeof SCRIPTED_AGENTS)[];
