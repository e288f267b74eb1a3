import * as z from "zod";

/** The fixed sentences and labels of the boot briefing. Replace any of them. */
export interface ContinuityTexts {
  /** Labels the time away. */
  readonly away: string;
  /** Said when trust is `full`. */
  readonly full: string;
  /** Said when trust is `partial`. */
  readonly partial: string;
  /** Said when trust is `minimal`. */
  readonly minimal: string;
  /** Said when nothing was ever frozen. */
  readonly none: string;
  /** Said when the watchdog made the freeze. */
  readonly idle: string;
  /** Said when there was work after the last freeze. */
  readonly unfrozen: string;
  /** Labels what the last session served most. */
  readonly trajectory: string;
  /** Labels the agent's own notes. */
  readonly notes: string;
  /** Opens the list of open threads. */
  readonly open: string;
  /** Opens the list of changes. */
  readonly changed: string;
  /** Labels how the forecasts did. */
  readonly forecasts: string;
  /** Labels each warning. */
  readonly warning: string;
}

const sentence = (text: string) => z.string().max(2000).default(text);

export const continuityTextsSchema = z.strictObject({
  away: sentence("Time away:"),
  full: sentence("Trust in your notes: full. Carry on from them."),
  partial: sentence("Trust in your notes: partial. Check each point before you act on it."),
  minimal: sentence("Trust in your notes: minimal. Treat them as history, and look afresh."),
  none: sentence("No earlier session was saved. Start from what is so now."),
  idle: sentence("Your last session never ended by itself. The watchdog saved where it stood."),
  unfrozen: sentence("There was work after the last save, and no notes cover it."),
  trajectory: sentence("You worked most on:"),
  notes: sentence("Your notes"),
  open: sentence("Still open:"),
  changed: sentence("What changed:"),
  forecasts: sentence("Forecasts:"),
  warning: sentence("Warning:"),
});
