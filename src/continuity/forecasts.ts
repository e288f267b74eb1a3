import { HOUR_MS } from "../core/time.js";
import { unchanged, type Transition } from "../core/transition.js";
import { CRITICAL, safeLine, type Facts, type KnownFacts } from "./facts.js";
import { BOUNDS, type ContinuityState, type Forecast } from "./state.js";

const HORIZON_MS = { need: 12 * HOUR_MS, follow_up: 24 * HOUR_MS };
/** A need that is this near to critical at its due time was forecast well enough. */
const TOLERANCE = 0.05;

export function makeForecasts({ needs, threads }: KnownFacts, now: number): Forecast[] {
  const expect = (kind: Forecast["kind"], id: string, text: string, dueAt: number): Forecast[] =>
    dueAt > now && dueAt - now <= HORIZON_MS[kind]
      ? [{ kind, id, text: safeLine(text), dueAt, verdict: "open" }]
      : [];
  return [
    ...needs.flatMap(({ id, criticalAt }) =>
      expect("need", id, `${id} turns critical`, criticalAt ?? now),
    ),
    ...threads.flatMap(({ kind, id, text, dueAt = now }) =>
      kind === "follow_up" ? expect(kind, id, `${id} falls due: ${text}`, dueAt) : [],
    ),
  ]
    .sort((one, other) => one.dueAt - other.dueAt)
    .slice(0, BOUNDS.forecasts);
}

export const isDue = ({ verdict, dueAt }: Forecast, now: number) =>
  verdict === "open" && dueAt <= now;

function verdictOn(forecast: Forecast, facts: Facts, frozenAt: number): Forecast["verdict"] {
  if (forecast.kind === "follow_up") {
    const open = facts.threads?.some(({ kind, id }) => kind === "follow_up" && id === forecast.id);
    return open ? "held" : "prevented";
  }
  const need = facts.needs?.find(({ id }) => id === forecast.id);
  if (!need) return "missed";
  if (need.satisfaction <= CRITICAL + TOLERANCE) return "held";
  const servedAt = need.servedAt ?? -Infinity;
  if (servedAt < frozenAt) return "missed";
  // Served only afterwards, it had turned critical as expected.
  return servedAt > forecast.dueAt ? "held" : "prevented";
}

/** Gives each due forecast its verdict, for good. `factsAt` says how things stood at a due time. */
export function judgeForecasts(
  state: ContinuityState,
  factsAt: (dueAt: number) => Facts,
  { now }: { readonly now: number },
): Transition<ContinuityState> {
  const { cognition } = state;
  if (!cognition?.forecasts.some((forecast) => isDue(forecast, now))) {
    return unchanged(state, undefined);
  }
  const forecasts = cognition.forecasts.map((forecast) =>
    isDue(forecast, now)
      ? { ...forecast, verdict: verdictOn(forecast, factsAt(forecast.dueAt), cognition.at) }
      : forecast,
  );
  const events = forecasts
    .filter((forecast) => !cognition.forecasts.includes(forecast))
    .map(({ kind, id, verdict }) => ({ type: "forecast.judged", kind, id, verdict }));
  return { state: { ...state, cognition: { ...cognition, forecasts } }, events, result: undefined };
}

/** The share of the judged forecasts that were not missed. */
export function scoreOf(forecasts: readonly Forecast[]): number | null {
  const judged = forecasts.filter(({ verdict }) => verdict !== "open");
  if (judged.length === 0) return null;
  return judged.filter(({ verdict }) => verdict !== "missed").length / judged.length;
}
