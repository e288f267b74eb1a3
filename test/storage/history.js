import { expect } from "vitest";

export function commitAfter(expectedVersion, writer = "writer") {
  const name = `${writer}-${expectedVersion + 1}`;
  return { expectedVersion, commitId: name, state: `state ${name}`, entries: [`entry ${name}`] };
}

/** Commits to a mind until it is at `version`. */
export async function growTo(storage, id, version) {
  for (let at = await storage.version(id); at < version; at++) {
    expect(await storage.commit(id, commitAfter(at))).toBe("committed");
  }
}

/** The mind holds what `growTo` commits up to `version`, and nothing else. */
export async function expectGrownTo(storage, id, version) {
  const state = version === 0 ? undefined : { version, state: commitAfter(version - 1).state };
  expect(await storage.load(id)).toEqual(state);
  expect(await storage.readLedger(id, { afterVersion: 0, limit: version + 10 })).toEqual(
    Array.from({ length: version }, (_, at) => {
      const { commitId, entries } = commitAfter(at);
      return { version: at + 1, commitId, entries };
    }),
  );
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
