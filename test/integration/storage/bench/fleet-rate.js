// Beats a second in examples/fleet, with 100 minds and with 1,000.
//   node with-servers.js node bench/fleet-rate.js
// Two workers race for every beat, and the winner also completes its actions, a commit each.
import { runFleet } from "../fleet.js";
import { inScratchFolder, median } from "./measure.js";

const RUNS = 3;
const ROUNDS = 5;
const rates = { 100: [], 1000: [] };

for (let run = 0; run < RUNS; run++) {
  for (const minds of Object.keys(rates)) {
    const output = await inScratchFolder((folder) => runFleet(folder, { minds, rounds: ROUNDS }));
    rates[minds].push(Number(/(\d+) beats a second/.exec(output)[1]));
  }
}
for (const [minds, runs] of Object.entries(rates)) {
  console.log(`${minds} minds: ${median(runs)} beats a second (runs: ${runs.join(", ")})`);
}
