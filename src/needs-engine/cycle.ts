import { Random } from "../core/random.js";
import type { Context, Transition } from "../core/transition.js";
import { canAct, chooseAction } from "./choose-action.js";
import type { NeedsConfig } from "./config.js";
import { applyPressures } from "./cross-effects.js";
import { CEILING, FLOOR, levelOf, rounded, tension } from "./formulas.js";
import type { NeedAction } from "./need.js";
import { gather, settle, type LiveNeed, type Settled } from "./settle.js";
import type { NeedsState } from "./state.js";

/** A need that had a slot in a cycle, with the figures that decided what came of it. */
export interface Consideration {
  /** The need's id. */
  readonly need: string;
  /** From 0.5 to 3, to two decimals. */
  readonly satisfaction: number;
  /** To two decimals. */
  readonly tension: number;
  /** Its place in this cycle, from 1. */
  readonly rank: number;
  /** Its chance to act, in percent. */
  readonly chance: number;
  /** From 0 up to 100; it acts below `chance`. `null` where the roll was skipped. */
  readonly roll: number | null;
}

/** A need that acts. */
export interface Proposal extends Consideration {
  /** What to do. */
  readonly action: NeedAction;
  /** Whether the starvation guard forced it. */
  readonly forced: boolean;
  /** Whether the need is low enough for its importance to count. */
  readonly crisis: boolean;
}

/** What a cycle decided. */
export interface Cycle {
  /** The needs that act, the most pressing first. */
  readonly proposals: readonly Proposal[];
  /** The needs that had a slot and lost their roll. */
  readonly passedOver: readonly Consideration[];
}

interface Ranked {
  readonly entry: LiveNeed;
  readonly tension: number;
}

const waitingSince = ({ state }: LiveNeed) => state.servedAt ?? state.addedAt;

function mostStarved(candidates: readonly LiveNeed[], now: number, { starvation }: NeedsConfig) {
  if (!starvation.enabled) return undefined;
  let longest: LiveNeed | undefined;
  for (const entry of candidates) {
    const starved =
      entry.state.satisfaction <= starvation.satisfaction &&
      entry.need.importance > 0 &&
      now - waitingSince(entry) >= starvation.afterMs;
    if (starved && (!longest || waitingSince(entry) < waitingSince(longest))) longest = entry;
  }
  return longest;
}

/** The needs that get a slot: a starved one, then by tension, then the one that has waited longest. */
function fillSlots({ now, live }: Settled, config: NeedsConfig) {
  const { crisisThreshold } = config;
  const candidates = live.filter(
    ({ need, state }) => (state.restsUntil ?? now) <= now && canAct(need, config),
  );
  const starved = mostStarved(candidates, now, config);
  const outranks = (one: Ranked, other: Ranked) =>
    one.entry === starved ||
    (other.entry !== starved &&
      (one.tension - other.tension || waitingSince(other.entry) - waitingSince(one.entry)) > 0);
  const slots: Ranked[] = [];
  for (const entry of candidates) {
    const { satisfaction } = entry.state;
    const ranked = {
      entry,
      tension: tension({ satisfaction, importance: entry.need.importance, crisisThreshold }),
    };
    // An insertion into a list of three: sorting every need costs as much as the rest of the cycle.
    let place = slots.length;
    for (
      let above = slots[place - 1];
      above && outranks(ranked, above);
      above = place > 0 ? slots[place - 1] : undefined
    ) {
      if (place < config.slots) slots[place] = above;
      place--;
    }
    if (place < config.slots) slots[place] = ranked;
  }
  return { slots, starved };
}

function highestTension({ catalog, crisisThreshold }: NeedsConfig): number {
  const importance = catalog.reduce((most, need) => Math.max(most, need.importance), 0);
  return tension({ satisfaction: FLOOR, importance, crisisThreshold });
}

/**
 * Decides which needs act now, and with what. Nothing is credited until {@link satisfyNeed}.
 * `burdened` names needs that something outside weighs on, such as a pile of deferred actions.
 */
export function runCycle(
  state: NeedsState,
  { burdened = [] }: { readonly burdened?: readonly string[] },
  context: Context<NeedsConfig>,
): Transition<NeedsState, Cycle> {
  const { config } = context;
  const settled = settle(state, context);
  const events = applyPressures(settled, burdened, config);
  const { slots, starved } = fillSlots(settled, config);
  const random = new Random(state.random);
  const bonusPerTension = config.tensionBonus / highestTension(config);
  const proposals: Proposal[] = [];
  const passedOver: Consideration[] = [];

  for (const [index, { entry, tension }] of slots.entries()) {
    const { satisfaction } = entry.state;
    const level = config.levels[levelOf(satisfaction)];
    if (!level) continue;
    const forced = entry === starved;
    const chance = level.chance && rounded(Math.min(100, level.chance + tension * bonusPerTension));
    const roll = forced || (state.cycles === 0 && chance > 0) ? null : random.below(10_000) / 100;
    const acts = roll === null || roll < chance;
    const action = acts && chooseAction(entry, level, { now: settled.now, config, random });
    const considered = {
      need: entry.need.id,
      satisfaction: rounded(satisfaction),
      tension: rounded(tension),
      rank: index + 1,
      chance,
      roll,
    };
    const crisis = CEILING - satisfaction > config.crisisThreshold;
    if (action) proposals.push(Object.assign(considered, { action, forced, crisis }));
    else passedOver.push(considered);
  }

  return {
    state: { ...gather(state, settled), random: random.state, cycles: state.cycles + 1 },
    events,
    result: { proposals, passedOver },
  };
}
