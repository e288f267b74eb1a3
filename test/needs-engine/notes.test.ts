import { createNeedsConfig, createNeedsState, scanNotes } from "conatus/needs-engine";
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const lines = JSON.parse(readFileSync(new URL("fixtures/notes.json", import.meta.url), "utf8"));
const defaults = createNeedsConfig();
const scanned = (text, config = defaults) =>
  scanNotes(createNeedsState(), [{ path: "note.md", text }], { now: 0, config }).map(
    ({ need }) => need,
  );

test.each(lines.trouble)("%j reports trouble", (text) =>
  expect(scanned(text)).toContain("security"),
);

test.each(lines.none)("%j reports none", (text) => expect(scanned(text)).toEqual([]));

test("a keyword is taken literally", () => {
  const config = createNeedsConfig({ catalog: { security: { keywords: ["c++ (.*"] } } });
  expect(scanned("It is C++ (.* again", config)).toEqual(["security"]);
  expect(scanned("It is cc (x) again", config)).toEqual([]);
});

test("no other line hides a report", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.constantFrom(...lines.none), (noise, denial) => {
      expect(scanned(`${noise}\n${denial}\n- A breach.`)).toContain("security");
    }),
  );
});
