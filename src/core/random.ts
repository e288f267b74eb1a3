import { hashText, scramble } from "./hash.js";

/** A generator's starting state. Each `stream` of one seed is independent of the others. */
export function seedState(seed: number | string, stream: string): number {
  return Number.parseInt(hashText(`${stream}:${seed}`).slice(0, 8), 16);
}

/**
 * A seeded generator (SplitMix32) for use within one transition: open it on the number that the
 * state holds, draw, and store `state` back.
 */
export class Random {
  constructor(public state: number) {}

  /** From 0 up to, not including, 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return scramble(this.state) / 2 ** 32;
  }

  /** A whole number from 0 up to, not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  /** One item, in proportion to its weight. Nothing if no weight is above 0. */
  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item | undefined {
    const weights = items.map(weightOf);
    let left = this.next() * weights.reduce((sum, weight) => sum + weight, 0);
    return items[weights.findIndex((weight) => (left -= weight) < 0)];
  }
}
