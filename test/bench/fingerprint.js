// Shows that `fingerprint` is linear: ten times the input must take about ten times as long, or less.
// Run `npm run build:js`, then `node test/bench/fingerprint.js`.
import { fingerprint } from "../../dist/reflector/index.js";

const ERROR = "KeyError: 'rows'";
const fill = (unit, size) => unit.repeat(Math.ceil(size / unit.length));
const repeated = (unit) => (size) => fill(unit, size);

const SHAPES = {
  "log, then the error": (size) => `${fill("2026-01-01 INFO wrote 40 rows\n", size)}${ERROR}`,
  "error amid a log": (size) => [0, 1].map(() => fill("step done\n", size / 2)).join(`${ERROR}\n`),
  "one long line": (size) => `${fill("lorem ipsum ", size)}${ERROR}`,
  "one long word": repeated("a"),
  "only errors": repeated("error: "),
  "blank lines": repeated("\n"),
  spaces: repeated(" "),
  "open quotes": repeated(" 'a `b ‘c"),
  "open brackets": repeated('[{"a": '),
  "colour codes": repeated("\x1b[31m\x1b] "),
  paths: repeated("/home/a/b.c "),
  "near secrets": repeated('password token=" ://a:b mysql a@b -----BEGIN '),
  digits: repeated("4111 "),
  Chinese: repeated("无法访问文件，"),
};

function bestMs(message) {
  const times = [0, 1, 2].map(() => {
    const start = performance.now();
    fingerprint({ tool: "bash", message });
    return performance.now() - start;
  });
  return Number(Math.min(...times).toFixed(2));
}

const SIZES = { "1 kB": 1e3, "90 kB": 9e4, "1 MB": 1e6, "10 MB": 1e7 };
const rows = Object.entries(SHAPES).map(([shape, make]) => [
  shape,
  Object.fromEntries(Object.entries(SIZES).map(([name, size]) => [name, bestMs(make(size))])),
]);
console.log("Milliseconds, best of three:");
console.table(Object.fromEntries(rows));

// The 20 ms keep a pause of the garbage collector from failing a shape that takes no time.
const superlinear = rows.filter(([, ms]) => ms["10 MB"] > 20 * ms["1 MB"] + 20);
for (const [shape] of superlinear) console.error(`Not linear: ${shape}`);
process.exitCode = superlinear.length > 0 ? 1 : 0;
