/** A copy with some fields replaced. Unlike a spread, it keeps the marks that frameworks hide on tools. */
export function copyWith<Value extends object>(value: Value, fields: Partial<Value>): Value {
  return Object.create(Object.getPrototypeOf(value) as object | null, {
    ...Object.getOwnPropertyDescriptors(value),
    ...Object.getOwnPropertyDescriptors(fields),
  }) as Value;
}
