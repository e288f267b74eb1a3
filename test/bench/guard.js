// Times inspectCommand beside cc-safety-net in one process, then on awkward inputs of growing size.
//
//   npm run build:js && npm install --prefix test/bench
//   node test/bench/guard.js [corpus.jsonl]    one JSON string a line; the commands are never run
import { checkCommand } from "cc-safety-net/api";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspectCommand } from "../../dist/guard/index.js";
import { REFUSED, SHAPES } from "./guard-shapes.js";

const MEBIBYTE = 1024 * 1024;
const WARM_UP_MS = 3000;
const MIN_SAMPLES = 2000;
// Eight times the input may take this many times as long. Quadratic growth would take 64.
const MAX_GROWTH = 24;

const corpus = readFileSync(
  process.argv[2] ?? new URL("guard-corpus.jsonl", import.meta.url),
  "utf8",
)
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line));
// The peer looks at the folder, so it has to exist.
const cwd = mkdtempSync(join(tmpdir(), "conatus-bench-"));
const options = { cwd, home: "/home/dev", protectedPaths: [join(cwd, ".conatus")] };

function timeMs(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Microseconds a command, each call timed by itself, over whole passes after a warm-up. */
function measure(check) {
  const warmAt = performance.now() + WARM_UP_MS;
  for (let index = 0; performance.now() < warmAt; index++) check(corpus[index % corpus.length]);
  const samples = [];
  while (samples.length < MIN_SAMPLES) {
    for (const command of corpus) samples.push(1000 * timeMs(() => check(command)));
  }
  samples.sort((a, b) => a - b);
  return { median: samples[samples.length >> 1], p99: samples[Math.floor(samples.length * 0.99)] };
}

function report(line, isMet) {
  console.log(isMet ? line : `${line}  MISSED`);
  if (!isMet) process.exitCode = 1;
}

const ours = measure((command) => inspectCommand(command, options));
const peer = measure((command) => checkCommand({ command, cwd }));
rmSync(cwd, { recursive: true });
console.log(`${corpus.length} commands`);
for (const [figure, target] of Object.entries({ median: 150, p99: 20 })) {
  const ratio = peer[figure] / ours[figure];
  const times = `conatus ${ours[figure].toFixed(1)} µs, cc-safety-net ${peer[figure].toFixed(0)} µs`;
  report(
    `${figure}: ${times}, ${ratio.toFixed(0)} times faster (target ${target})`,
    ratio >= target,
  );
}

const bestMs = (command, shell) =>
  Math.min(...[1, 2].map(() => timeMs(() => inspectCommand(command, { ...options, shell }))));

console.log("\nms at 128 KiB and at 1 MiB");
for (const [shell, shapes] of Object.entries(SHAPES)) {
  for (const [name, build] of Object.entries(shapes)) {
    const [small, large] = [MEBIBYTE / 8, MEBIBYTE].map((size) => bestMs(build(size), shell));
    const line =
      `${shell}, ${name}`.padEnd(36) +
      [small, large].map((ms) => ms.toFixed(1).padStart(9)).join("");
    report(line, large < Math.max(small, 2) * MAX_GROWTH);
  }
}

console.log("\nms to refuse");
for (const [name, command] of Object.entries(REFUSED)) {
  const isRefused = inspectCommand(command, options).verdict === "deny";
  report(name.padEnd(36) + bestMs(command, "bash").toFixed(1).padStart(9), isRefused);
}
