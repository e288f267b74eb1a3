/**
 * An expected "no". `reason` is written for the model and names the next step.
 * The set of codes can grow, so handle the ones you know and pass on the reason for the rest.
 */
export interface Refusal {
  readonly ok: false;
  /** A stable `snake_case` name for programs to branch on. */
  readonly code: string;
  /** What was refused, why, and what to do instead. */
  readonly reason: string;
}

/** Success, with any fields of `Value`, or a {@link Refusal}. */
export type Outcome<Value = unknown> = ({ readonly ok: true } & Value) | Refusal;

export const OK: { readonly ok: true } = /* @__PURE__ */ Object.freeze({ ok: true });

export function refuse(code: string, reason: string): Refusal {
  return { ok: false, code, reason };
}
