import { sleep } from "../../runtime/timing.js";
import type { Commit } from "../../storage/adapter.js";
import { type Check, commitAfter, expectHistory, expectSame, grow, mustCommit } from "./check.js";

const RACERS = 8;
const ROUNDS = 10;

/** Who may write, and what a write leaves. */
export const COMMIT_CHECKS: Readonly<Record<string, Check>> = {
  async "a mind that was never committed is absent"({ first, id }) {
    await expectHistory(first, id, []);
  },

  async "each handle sees what the other committed"({ first, second, id }) {
    const history: Commit[] = [];
    for (const writer of [first, second, second, first]) {
      history.push(await mustCommit(writer, id, commitAfter(history.length)));
      await expectHistory(first, id, history);
      await expectHistory(second, id, history);
    }
  },

  async "a stale version is a conflict, and writes nothing"({ first, second, id }) {
    const history = await grow(first, id, 3);
    for (const stale of [0, 1, 2]) {
      const outcome = await second.commit(id, commitAfter(stale, "late"));
      expectSame(`At version 3, a commit after ${stale}`, outcome, "conflict");
    }
    await expectHistory(first, id, history);
  },

  async "a future version is a conflict, and writes nothing"({ first, second, id }) {
    const early = (version: number) => second.commit(id, commitAfter(version, "early"));
    expectSame("With no mind, a commit after 1", await early(1), "conflict");
    await expectHistory(first, id, []);
    const history = await grow(first, id, 2);
    for (const future of [3, 2 ** 40]) {
      expectSame(`At version 2, a commit after ${future}`, await early(future), "conflict");
    }
    await expectHistory(first, id, history);
  },

  async "a commit that is sent again applies once"({ first, second, id }) {
    const history = await grow(first, id, 2);
    // Either answer is safe: the runtime takes a conflict with its own commitId for a success.
    for (const change of history) await second.commit(id, change);
    await expectHistory(first, id, history);
  },

  async "one racer wins each version, the first included"({ first, second, idWith }) {
    for (let mind = 0; mind < 3; mind++) {
      const id = idWith("", `-${mind}`);
      const history: Commit[] = [];
      while (history.length < ROUNDS) {
        const racers = Array.from({ length: RACERS }, (_, racer) =>
          commitAfter(history.length, `racer${racer}`),
        );
        const outcomes = await Promise.all(
          racers.map((change, racer) => (racer % 2 ? first : second).commit(id, change)),
        );
        const winners = racers.filter((_, racer) => outcomes[racer] !== "conflict");
        expectSame(`The number of winners of version ${history.length + 1}`, winners.length, 1);
        history.push(...winners);
      }
      await expectHistory(second, id, history);
    }
  },

  async "a state and its ledger record appear together"({ first, second, id, signal }) {
    const hasState = async (version: number) => (await second.load(id))?.version === version;
    const hasRecord = async (version: number) =>
      (await second.readLedger(id, { afterVersion: version - 1, limit: 1 })).length === 1;

    for (let version = 1; version <= 4 * ROUNDS; version++) {
      const commit = { settled: false };
      const watch = async (sooner: typeof hasState, later: typeof hasState, fault: string) => {
        for (let look = 1; !commit.settled && !signal.aborted; look++) {
          if ((await sooner(version)) && !(await later(version))) throw new Error(fault);
          // Reads that never wait would otherwise starve a commit that does.
          if (look % 8 === 0) await sleep(1);
        }
      };
      await Promise.all([
        mustCommit(first, id, commitAfter(version - 1)).finally(() => (commit.settled = true)),
        watch(hasState, hasRecord, `State ${version} could be read before its ledger record`),
        watch(hasRecord, hasState, `Ledger record ${version} could be read before its state`),
      ]);
    }
  },
};
