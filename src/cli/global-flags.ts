import { Option, type Command } from "commander";

export interface GlobalFlags {
  readonly dir?: string;
  readonly id?: string;
  readonly agent?: string;
  readonly session?: string;
  readonly json?: boolean;
  readonly allowBroadWorkspace?: boolean;
}

const options = () => [
  new Option(
    "-C, --dir <folder>",
    "the agent's folder (default: the nearest with a mind, else this one)",
  ),
  new Option("--json", "print JSON, for programs"),
  new Option("--id <mind>", 'which of the folder\'s minds (default: "default")'),
  new Option("--agent <id>", "act as this sub-agent"),
  new Option("--session <id>", "act within this chat"),
  new Option("--allow-broad-workspace", "let / or the home directory be the folder"),
];

/** Every command under this one, at any depth. */
export const commandsUnder = (parent: Command): Command[] =>
  parent.commands.flatMap((command) => [command, ...commandsUnder(command)]);

/**
 * Lets the flags stand anywhere, and gathers them in `program.opts()`. Each command parses its own
 * words: left to the program, `--summary "-Changed it"` would be taken for `-C`. Call it last.
 */
export function addGlobalFlags(program: Command): void {
  program.enablePositionalOptions();
  for (const option of options()) program.addOption(option);
  for (const command of commandsUnder(program)) {
    command.enablePositionalOptions();
    for (const option of options()) {
      if (command.options.some(({ long }) => long === option.long)) continue;
      command.addOption(option.hideHelp()).on(`option:${option.name()}`, (value?: string) => {
        program.setOptionValue(option.attributeName(), value ?? true);
      });
    }
  }
}

/** For a command's help: the flags that it takes and does not define in its own way. */
export function visibleGlobalOptions(command: Command): Option[] {
  const isShared = ({ flags }: Option) =>
    command.options.some((option) => option.hidden && option.flags === flags);
  return options().filter(isShared);
}

/** The words by which a command that is printed reaches the same mind and scope as this run. */
export function sameMindFlags(given: GlobalFlags, folder: string): string[] {
  const { id, agent, session } = given;
  const values = { dir: given.dir === undefined ? undefined : folder, id, agent, session };
  return [
    ...Object.entries(values).flatMap(([name, value]) => (value ? [`--${name}`, value] : [])),
    ...(given.allowBroadWorkspace ? ["--allow-broad-workspace"] : []),
  ];
}
