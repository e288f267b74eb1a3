import { among, type Word } from "./word.js";

/**
 * A program's arguments, read the way getopt does: `-rf`, `-oFILE`, `--name=value` and `--`.
 * Flags are named without their dashes, in lists with spaces between: `has("f force")`.
 */
export class Arguments {
  readonly operands: Word[] = [];
  /** How many operands stood before `--`, if there was one. */
  beforeDashes: number | undefined;
  readonly #flags: (readonly [name: string, value: Word])[] = [];

  /**
   * @param valued The flags that take a value.
   * @param flagsUntil Flags end at the operand with this index, as a wrapper's end at its command.
   */
  constructor(args: readonly Word[], valued = "", flagsUntil = Infinity) {
    for (let index = 0; index < args.length; index++) {
      const word = args[index] ?? "";
      const flagsEnded = this.beforeDashes !== undefined || this.operands.length > flagsUntil;
      if (flagsEnded || word.length < 2 || !word.startsWith("-")) this.operands.push(word);
      else if (word === "--") this.beforeDashes = this.operands.length;
      else if (word.startsWith("--")) {
        const equals = word.indexOf("=");
        const name = word.slice(2, equals < 0 ? undefined : equals);
        if (equals >= 0) this.#flags.push([name, word.slice(equals + 1)]);
        else this.#flags.push([name, among(valued, name) ? (args[++index] ?? "") : ""]);
      } else {
        for (let at = 1; at < word.length; at++) {
          const name = word.charAt(at);
          const takesValue = among(valued, name);
          this.#flags.push([name, takesValue ? word.slice(at + 1) || (args[++index] ?? "") : ""]);
          if (takesValue) break;
        }
      }
    }
  }

  has(names: string): boolean {
    return this.#flags.some(([name]) => among(names, name));
  }

  values(names: string): Word[] {
    return this.#flags.filter(([name]) => among(names, name)).map(([, value]) => value);
  }

  /** The last value given, which is the one that programs heed. */
  value(names: string): Word | undefined {
    return this.values(names).at(-1);
  }

  /** Whether the program will only say what it would do. `short` is its own flag for that. */
  isDryRun(short = ""): boolean {
    return this.values(`help dry-run ${short}`).some((value) => value !== "false");
  }
}
