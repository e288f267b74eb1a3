import type { Program } from "../reflector/read-failure.js";

/** Programs that set a command up, or trim what it prints. */
const SCAFFOLDING = /^(?:cd|pushd|popd|export|set|unset|source|\.|true|:|sleep|echo|printf|exit)$/;
const FILTERS =
  /^(?:cat|tee|head|tail|[ef]?grep|sort|uniq|wc|cut|tr|less|more|mkdir|chmod|ls|pwd)$/;

/** The program that a command is about: in `cd app && pytest | tail`, pytest. */
export function mainProgram(programs: readonly Program[]): Program | undefined {
  const working = programs.filter(({ name }) => !SCAFFOLDING.test(name));
  return working.findLast(({ name }) => !FILTERS.test(name)) ?? working[0] ?? programs[0];
}
