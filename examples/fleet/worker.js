import { CONNECTIONS, mindOf, pool } from "./fleet.js";

let now;
// A mind that is kept remembers its state, and loads it again only if another worker changed it.
const minds = new Map();

/** Beats one mind. Returns the ids of the actions that this worker got, or nothing if it came second. */
async function wake(id) {
  if (!minds.has(id))
    minds.set(
      id,
      mindOf(id, () => now),
    );
  const mind = minds.get(id);
  const beat = await mind.beat();
  if (beat.reason === "too_soon") return undefined;
  for (const action of beat.actions) {
    // A real host runs its agent on beat.briefing here, and reports only what was done.
    const outcome = await mind.needs.markSatisfied(action.need);
    if (!outcome.ok) throw new Error(outcome.reason);
  }
  return beat.actions.map((action) => action.id);
}

process.on("message", async ({ ids, at }) => {
  now = at;
  const won = [];
  const queue = ids.values();
  const lane = async () => {
    for (const id of queue) {
      const actions = await wake(id);
      if (actions) won.push({ id, at, actions });
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, lane));
  process.send(won);
});
process.on("disconnect", () => pool.end());
