/** A copy without the fields that are `undefined`, which JSON would drop. */
export function defined<const Value extends object>(value: Value): Value {
  return Object.fromEntries(
    Object.entries(value).filter(([, field]) => field !== undefined),
  ) as Value;
}
