const MAX_KEPT = 1000;

/** Something held for each call until it is taken. Some never are, so the oldest are forgotten. */
export class RecentCalls<Value> {
  readonly #values = new Map<string, Value>();

  /** `undefined` clears what an earlier call with the same id left. */
  hold(id: string | undefined, value: Value | undefined): void {
    if (id === undefined) return;
    this.#values.delete(id);
    if (value !== undefined) this.#values.set(id, value);
    const [oldest = ""] = this.#values.keys();
    if (this.#values.size > MAX_KEPT) this.#values.delete(oldest);
  }

  peek(id: string | undefined): Value | undefined {
    return id === undefined ? undefined : this.#values.get(id);
  }

  take(id: string | undefined): Value | undefined {
    const value = this.peek(id);
    this.hold(id, undefined);
    return value;
  }
}
