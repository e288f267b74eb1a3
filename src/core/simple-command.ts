/** One program that a shell command runs, with its arguments. */
export interface SimpleCommand {
  /** Such as `git`, without its folder or `.exe`. */
  readonly name: string;
  /** The words after the name. */
  readonly args: readonly string[];
}
