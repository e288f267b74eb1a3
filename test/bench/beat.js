// What a beat through the runtime costs on memory storage, beside a JSON round trip of its state.
//   node test/bench/beat.js
import { createMind, memoryStorage } from "../../dist/index.js";
import { fakeClock, memoryWorkspace } from "../../dist/testing/index.js";

const BEAT_MS = 30 * 60_000;
const BEATS_A_DAY = 48;
const TIMED_DAYS = 10;

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function microseconds(work) {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) * 1000, result];
}

/** A mind with a diligent agent. `scale` multiplies the usual 10 needs and 4 goals. */
async function diligentLife({ scale = 1, lessons = 0 }) {
  const actions = Object.fromEntries(
    many(8, (index) => [`do-${index}`, { title: `Do chore ${index}`, impact: 0.4 + index * 0.3 }]),
  );
  const catalog = Object.fromEntries(
    many(10 * (scale - 1), (index) => [
      `need-${index}`,
      { importance: index % 10, decayHours: 24 + index, actions },
    ]),
  );
  const config = { needs: { catalog }, lessons: { maxActive: Math.max(50, lessons) } };
  const [clock, workspace, storage] = [fakeClock(), memoryWorkspace(), memoryStorage()];
  const mind = createMind({ clock, workspace, storage, config });
  for (const goal of many(4 * scale, (index) => ({
    id: `G${index}`,
    title: `Goal ${index}`,
    subtasks: many(5, (step) => `Step ${step}`),
  }))) {
    await mind.goals.add(goal);
  }
  for (const tool of many(2 * lessons, (index) => `tool_${index >> 1}`)) {
    await mind.afterTool(
      { tool, input: {} },
      { ok: false, error: "The required parameter `path` is missing" },
    );
  }

  async function step() {
    const [beat, { actions }] = await microseconds(() => mind.beat());
    const { state } = await storage.load(mind.id);
    const [json] = await microseconds(() => JSON.stringify(JSON.parse(state)));
    clock.advance(BEAT_MS);
    for (const { id, outputTypes } of actions) {
      workspace.write("work.md", `The work for ${id}`);
      const output = outputTypes && {
        type: outputTypes.findLast((type) => type !== "research"),
        summary: `Did ${id}`,
      };
      const done = await mind.complete(id, {
        evidence: { kind: "file_modified", path: "work.md" },
        output,
      });
      if (!done.ok) throw new Error(done.reason);
    }
    return { beat, json, bytes: Buffer.byteLength(state) };
  }
  return step;
}

async function aged(options, days) {
  const step = await diligentLife(options);
  for (let beat = 0; beat < days * BEATS_A_DAY; beat++) await step();
  return step;
}

const lives = {
  "day 30": await aged({}, 30),
  "day 300": await aged({}, 300),
  "day 30, 20 lessons": await aged({ lessons: 20 }, 30),
  "day 30, 100 needs, 40 goals, 200 lessons": await aged({ scale: 10, lessons: 200 }, 30),
};

// In turns, so that all meet the same compiler state and the same noise.
const samples = Object.values(lives).map(() => []);
for (let beat = 0; beat < TIMED_DAYS * BEATS_A_DAY; beat++) {
  for (const [index, step] of Object.values(lives).entries()) samples[index].push(await step());
}

const rows = samples.map((taken) => {
  const [beat, json] = ["beat", "json"].map((field) =>
    median(taken.map((sample) => sample[field])),
  );
  return { beat, json, kilobytes: Math.max(...taken.map(({ bytes }) => bytes)) / 1000 };
});
for (const [index, name] of Object.keys(lives).entries()) {
  const { beat, json, kilobytes } = rows[index];
  console.log(
    `${name}: beat ${beat.toFixed(0)} µs, JSON ${json.toFixed(0)} µs, ratio ${(beat / json).toFixed(2)}, state ${kilobytes.toFixed(1)} kB`,
  );
}

const [young, old] = rows;
for (const [name, value, limit] of [
  ["beat / JSON round trip", Math.max(young.beat / young.json, old.beat / old.json), 4],
  ["day 300 / day 30", old.beat / young.beat, 1.2],
  ["state in kB", old.kilobytes, 128],
]) {
  console.log(`${name}: ${value.toFixed(2)} (at most ${limit})${value > limit ? " MISSED" : ""}`);
  if (value > limit) process.exitCode = 1;
}
