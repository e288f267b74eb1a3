import { HOUR_MS } from "../core/time.js";
import { CRITICAL, type KnownFacts } from "./facts.js";
import type { Temperature } from "./state.js";

type Needs = KnownFacts["needs"];

/** The first that applies wins. */
const RULES: readonly (readonly [Temperature, (needs: Needs, now: number) => boolean])[] = [
  ["crisis", (needs) => needs.some(({ satisfaction }) => satisfaction <= CRITICAL)],
  ["pressure", (needs) => needs.reduce((sum, { tension }) => sum + tension, 0) > 3 * needs.length],
  ["focus", (needs) => needs.some(({ tension }) => tension > 2)],
  [
    "impulse",
    (needs, now) => needs.some((need) => now - (need.surplusHitAt ?? -Infinity) <= 6 * HOUR_MS),
  ],
  ["accumulation", (needs) => needs.some(({ surplusShare }) => surplusShare > 0.5)],
];

export function temperatureOf(needs: Needs, now: number): Temperature {
  return RULES.find(([, applies]) => applies(needs, now))?.[0] ?? "calm";
}
