import { releaseClaims, renewClaims } from "conatus/subagent-protocol";
import { expect, test } from "vitest";
import { MINUTE, refusal, Supervisor } from "./supervisor.js";

const held = (host) => host.state.board.claims.map(({ owner, path }) => `${owner} ${path}`);

test.each([
  ["src", "src/a.ts", true],
  ["src/a.ts", "src", true],
  ["src", "src2", false],
  ["./src/", "lib/../src//a.ts", true],
  ["src\\lib", "src/lib/a.ts", true],
  ["src/**", "src/a.ts", true],
  ["src/**/*", "src/a.ts", true],
  ["**", "a.ts", true],
  [".", "../other", false],
  ["app/[id]", "app/[id]/page.tsx", true],
  ["/", "/app/a.ts", true],
  ["/app/src", "/app/Src", false],
  ["C:\\App\\src", "c:/app/SRC/a.ts", true],
])("a claim on %s bars %s: %s", (claimed, path, barred) => {
  const host = new Supervisor();
  host.claim("a", [claimed]);
  expect(host.check("a", { writes: [path] }).ok).toBe(true);
  expect(host.check("b", { writes: [path] }).ok).toBe(!barred);
  expect(host.claim("b", [path]).ok).toBe(!barred);
});

test("a write into another's claim names the owner, for the main agent too", () => {
  const host = new Supervisor();
  const owner = host.spawn();
  host.claim(owner, ["/app/src"]);
  for (const agent of [host.spawn(), "main", undefined]) {
    const checked = host.check(agent, { writes: ["/app/src/a.ts"] });
    expect(checked).toEqual(refusal("path_claimed", `"${owner}" has claimed`));
    expect(checked.reason).toContain("Work on other paths");
  }
});

test("a claim is all or nothing, and an owner never conflicts with itself", () => {
  const host = new Supervisor();
  host.claim("a", ["src"]);
  expect(host.claim("b", ["docs", "src/a.ts"])).toEqual(refusal("path_claimed"));
  expect(host.claim("a", ["src", "src/a.ts", "./src"]).ok).toBe(true);
  expect(held(host)).toEqual(["a src", "a src/a.ts"]);
});

test("of eight owners that saw one revision, one wins", () => {
  const host = new Supervisor();
  const expectedRevision = host.state.board.revision;
  const results = [..."abcdefgh"].map((owner) => host.claim(owner, [owner], { expectedRevision }));
  expect(results[0]).toMatchObject({ ok: true, revision: 1 });
  expect(results.slice(1)).toEqual(Array(7).fill(refusal("stale_revision", "revision 1")));
});

test("a lease lapses unless it is renewed", () => {
  const host = new Supervisor();
  host.claim("a", ["src", "docs"]);
  host.advance(29 * MINUTE);
  expect(host.run(renewClaims, { owner: "a", paths: ["src"] })).toMatchObject({ revision: 1 });
  host.advance(MINUTE);
  expect(held(host)).toEqual(["a src"]);
  expect(host.eventsOf("claim.expired")).toMatchObject([{ owner: "a", paths: ["docs"] }]);
  expect(host.run(renewClaims, { owner: "a", paths: ["docs"] })).toEqual(refusal("no_claim"));
});

test("a release frees the owner's claims under the paths, and twice is harmless", () => {
  const host = new Supervisor();
  host.claim("a", ["src/a", "src/b", "docs"]);
  host.claim("b", ["src/c"]);
  host.run(releaseClaims, { owner: "a", paths: ["src"] });
  expect(held(host)).toEqual(["a docs", "b src/c"]);
  host.run(releaseClaims, { owner: "a" });
  expect(host.run(releaseClaims, { owner: "a" })).toEqual({ ok: true, revision: 4, claims: [] });
});

test("a child manages only its own claims and its descendants'", () => {
  const host = new Supervisor();
  const [agent, sibling] = [host.spawn(), host.spawn()];
  const by = { agent };
  expect(host.claim(host.spawn({ parent: agent }), ["lib"], { by }).ok).toBe(true);
  for (const owner of [sibling, "main"]) {
    expect(host.claim(owner, ["src"], { by })).toEqual(refusal("wrong_subagent", agent));
    expect(host.run(releaseClaims, { owner, by })).toEqual(refusal("wrong_subagent"));
    expect(host.run(renewClaims, { owner, by })).toEqual(refusal("wrong_subagent"));
  }
});

test("the main agent in two chats is two owners", () => {
  const host = new Supervisor();
  host.claim("main", ["src"], { by: { session: "a" } });
  const write = (session) => host.check("main", { session, writes: ["src/a.ts"] });
  expect([write("a"), write(undefined)]).toEqual([{ ok: true }, { ok: true }]);
  expect(write("b")).toEqual(refusal("path_claimed", "another chat"));
});

test("a child is told to ask its own parent for a claim, and to wait for another chat's", () => {
  const host = new Supervisor();
  host.claim("main", ["src"], { by: { session: "a" } });
  const write = (session) => host.check(host.spawn({ session }), { writes: ["src/a.ts"] }).reason;
  expect(write("a")).toMatch(/which "main" has claimed .* send your parent a blocker/);
  expect(write("b")).toMatch(/which "main" in another chat has claimed .* wait until/);
});

test("wildcards, a full board and no paths are each explained", () => {
  const host = new Supervisor({ maxClaims: 2 });
  expect(host.claim("a", ["src/*.ts"])).toEqual(refusal("wildcard_claim", "Claim its folder"));
  expect(host.claim("a", ["x", "y", "z"])).toEqual(refusal("board_full", "2 paths"));
  expect(() => host.claim("a", [])).toThrow("paths");
});
