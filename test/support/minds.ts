export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export async function entriesOf(mind, type = "") {
  const entries = [];
  for await (const entry of mind.ledger()) if (entry.type.startsWith(type)) entries.push(entry);
  return entries;
}

/** Does an action in a memory workspace and proves it. */
export function prove({ mind, workspace }, action) {
  const path = `work/${action.id}.md`;
  workspace.write(path, `The work for ${action.id}.`);
  const output = action.outputTypes && {
    type: action.outputTypes.at(-1),
    summary: `Did ${action.id}`,
  };
  return mind.complete(action.id, { evidence: { kind: "file_created", path }, output });
}

export async function satisfactionOf(mind, need) {
  return (await mind.needs.list()).find(({ id }) => id === need).satisfaction;
}

/** A storage that records the name of each call made to it. */
export function spyOn(storage) {
  const calls = [];
  const spied = Object.entries(storage).map(([name, method]) => [
    name,
    (...args) => (calls.push(name), method(...args)),
  ]);
  return { calls, storage: Object.fromEntries(spied) };
}
