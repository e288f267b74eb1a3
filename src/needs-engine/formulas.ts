export const FLOOR = 0.5;
export const CEILING = 3;

export const clamp = (satisfaction: number) => Math.min(CEILING, Math.max(FLOOR, satisfaction));

/**
 * How hard a need pulls: the square of its deprivation (`3 - satisfaction`), plus, in crisis, its
 * importance times the square of the deprivation beyond `crisisThreshold` (default 1).
 */
export function tension(need: {
  satisfaction: number;
  importance: number;
  crisisThreshold?: number;
}): number {
  const deprivation = CEILING - need.satisfaction;
  const crisis = Math.max(0, deprivation - (need.crisisThreshold ?? 1));
  return deprivation * deprivation + need.importance * crisis * crisis;
}

/** The row of the table of levels: satisfaction rounded to the nearest half, counted from the floor. */
export const levelOf = (satisfaction: number) => Math.round((satisfaction - FLOOR) * 2);

/** 0 for a low impact, 1 for a mid and 2 for a high. */
export type Band = 0 | 1 | 2;
export const HIGH = 2;

export const bandOf = (impact: number): Band => (impact < 1 ? 0 : impact < 2 ? 1 : HIGH);

/** For people and the ledger; the state keeps every digit. */
export const rounded = (value: number) => Math.round(value * 100) / 100;
