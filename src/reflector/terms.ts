export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+/gu;
const STOP_WORD =
  /^(?:an?|and|are|as|at|be|by|for|from|in|is|it|its|my|not?|of|on|or|that|the|this|to|was|with|you|your)$/;

function bigramsOf(run: string): string[] {
  const characters = Array.from(run);
  return characters.length === 1
    ? characters
    : characters.slice(1).map((next, index) => `${characters[index] ?? ""}${next}`);
}

/** Words without their endings, and pairs of characters for scripts that have no spaces. */
export function termsOf(text: string): string[] {
  const normal = text.normalize("NFKC");
  const words = (normal.replace(UNSPACED, " ").match(/[\p{L}\p{N}]+/gu) ?? [])
    .flatMap((word) => [...new Set([word, ...word.split(/(?<=[a-z])(?=[A-Z\d])/)])])
    .map((word) => word.toLowerCase())
    .filter((word) => !STOP_WORD.test(word))
    .map((word) => word.replace(/(?<=.{3})(?:ing|ed|es|e|(?<!s)s)$/, ""));
  return [...words, ...(normal.match(UNSPACED) ?? []).flatMap(bigramsOf)];
}
