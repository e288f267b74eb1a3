/** One pattern that matches what any of these does. */
export function anyOf(...patterns: readonly RegExp[]): Pick<RegExp, "test"> {
  return { test: (text) => patterns.some((pattern) => pattern.test(text)) };
}
