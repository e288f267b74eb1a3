function mix(text: string, seed: number, multiplier: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), multiplier);
    hash ^= hash >>> 15;
  }
  return scramble(hash ^ text.length);
}

/** Spreads every bit of a 32-bit integer over all the others. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** 16 hex digits that tell texts apart. Not cryptographic. Stored state holds these: never alter it. */
export function hashText(text: string): string {
  const hex = (half: number) => half.toString(16).padStart(8, "0");
  return hex(mix(text, 0x811c9dc5, 0x01000193)) + hex(mix(text, 0x9e3779b9, 0x5bd1e995));
}
