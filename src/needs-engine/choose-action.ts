import type { Random } from "../core/random.js";
import type { Level, NeedsConfig } from "./config.js";
import { bandOf } from "./formulas.js";
import type { Need, NeedAction } from "./need.js";
import type { LiveNeed } from "./settle.js";

const BANDS = [0, 1, 2] as const;
type Band = (typeof BANDS)[number];

/** Where to look when a band is empty: the nearest first, and of two as near, the higher. */
const NEAREST: Record<Band, readonly Band[]> = { 0: [0, 1, 2], 1: [1, 2, 0], 2: [2, 1, 0] };

const isEnabled = (action: NeedAction, config: NeedsConfig) =>
  action.weight > 0 && (config.externalActions || !action.external);

export function canAct(need: Need, config: NeedsConfig): boolean {
  return need.actions.some((action) => isEnabled(action, config));
}

/** Rolls a band, picks one of its actions by weight, and remembers the choice. */
export function chooseAction(
  { need, state }: LiveNeed,
  level: Level,
  { now, config, random }: { now: number; config: NeedsConfig; random: Random },
): NeedAction | undefined {
  const recent = state.chosen.filter(({ at }) => now - at < config.repeats.windowMs);
  const weightOf = ({ id, weight }: NeedAction) =>
    recent.some((choice) => choice.id === id) ? weight * config.repeats.weightFactor : weight;
  for (const band of NEAREST[random.weighted(BANDS, (index) => level.bands[index]) ?? 0]) {
    const actions = need.actions.filter(
      (action) => bandOf(action.impact) === band && isEnabled(action, config),
    );
    if (actions.length === 0) continue;
    const action = random.weighted(actions, weightOf) ?? random.pick(actions);
    if (action)
      state.chosen = [...recent.filter(({ id }) => id !== action.id), { id: action.id, at: now }];
    return action;
  }
  return undefined;
}
