/** What a transition knows beyond its state and its input. */
export interface Context<Config> {
  /** Epoch milliseconds. */
  readonly now: number;
  /** The module's settings, with every default filled in. */
  readonly config: Config;
}

/** Something that happened, as JSON. The set of types can grow. */
export interface MindEvent {
  /** Named `noun.verbed`, such as `action.completed`. */
  readonly type: string;
  /** The details, which depend on the type. */
  readonly [field: string]: unknown;
}

/** What every state-changing function returns. */
export interface Transition<State, Result = undefined> {
  /** The next state: the very same object when nothing changed. */
  readonly state: State;
  /** What happened, in order. */
  readonly events: readonly MindEvent[];
  /** The answer for the caller. */
  readonly result: Result;
}

/** A transition that only answers. */
export function unchanged<State, Result>(state: State, result: Result): Transition<State, Result> {
  return { state, events: [], result };
}
