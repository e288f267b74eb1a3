import { ConatusError, createMind, memoryStorage } from "conatus";
import { describe, expect, test, vi } from "vitest";
import { entriesOf, spyOn } from "../support/minds.js";

const task = { title: "Task", accepts: ["self_report"] };
const impatient = { storage: { timeoutMs: 30, retryForMs: 30 } };

describe("commits", () => {
  test("two minds on one store that beat at once propose once", async () => {
    const storage = memoryStorage();
    const beats = await Promise.all([1, 2, 3].map(() => createMind({ storage }).beat()));
    expect(beats.map(({ status }) => status).sort()).toEqual(["act", "blocked", "blocked"]);
  });

  test("reads and refusals that change nothing write nothing, and load nothing twice", async () => {
    const { calls, storage } = spyOn(memoryStorage());
    const mind = createMind({ storage });
    await mind.pause();
    calls.length = 0;
    await Promise.all([
      mind.status(),
      mind.pause(),
      mind.beforeStop(),
      mind.defer("a-9", "why"),
      mind.briefing(),
    ]);
    expect(new Set(calls)).toEqual(new Set(["version", "readLedger"]));
  });

  test("a mind that only reads stops loading while nothing moves", async () => {
    const { calls, storage } = spyOn(memoryStorage());
    await createMind({ storage }).pause();
    const reader = createMind({ storage });
    for (let look = 0; look < 10; look++) await reader.status();
    expect(calls.filter((call) => call === "load").length).toBeLessThanOrEqual(3);
  });

  describe.each([
    ["with version()", (storage) => storage],
    ["without it", ({ load, commit, readLedger }) => ({ load, commit, readLedger })],
  ])("a mind that is made anew up to the same version, %s", (_, narrow) => {
    test.each([0, 1, 2])("is seen and kept by a process that looked %i times", async (looks) => {
      const storage = memoryStorage();
      const open = () => createMind({ storage: narrow(storage) });
      const titles = async (mind) => (await mind.gate.list()).map(({ title }) => title);
      const live = open();
      await (looks === 0 ? live : open()).gate.open({ ...task, title: "Old" });
      for (let look = 0; look < looks; look++) await live.status();

      await storage.delete("default");
      await open().gate.open({ ...task, title: "New" });
      expect(await titles(live)).toEqual(["New"]);
      await live.pause();
      expect(await titles(open())).toEqual(["New"]);
    });
  });

  test("an adapter with only the three required methods serves", async () => {
    const { load, commit, readLedger } = memoryStorage();
    const [one, other] = [1, 2].map(() => createMind({ storage: { load, commit, readLedger } }));
    await other.status();
    await one.gate.open(task);
    expect(await other.gate.list()).toHaveLength(1);
  });

  test("a lost reply applies the change once, and its evidence is observed once", async () => {
    const inner = memoryStorage();
    let replies = 0;
    const commit = async (...args) => {
      const answer = await inner.commit(...args);
      if (replies++ % 2 === 0) throw new Error("connection reset");
      return answer;
    };
    const tests = vi.fn(() => true);
    const mind = createMind({ storage: { ...inner, commit }, verifiers: { tests } });
    const { id } = await mind.gate.open({
      ...task,
      accepts: [{ kind: "custom", verifier: "tests" }],
    });
    await mind.complete(id, { evidence: { kind: "custom" } });
    expect((await entriesOf(mind)).map(({ type }) => type)).toEqual([
      "action.proposed",
      "action.completed",
    ]);
    expect(tests).toHaveBeenCalledOnce();
  });

  test.each([
    ["fails", () => Promise.reject(new Error("postgres://me:hunter22@db is down"))],
    ["hangs", () => new Promise(() => {})],
  ])(
    "storage that %s gives a clear error, and the mind works once it is back",
    async (_, broken) => {
      const storage = memoryStorage();
      const mind = createMind({ storage, config: impatient });
      const failing = vi.spyOn(storage, "commit").mockImplementation(broken);
      const error = await mind.beat().catch((thrown) => thrown);
      expect(error).toMatchObject({ code: "storage_unavailable", cause: expect.any(Error) });
      expect(error.message).not.toContain("hunter22");
      failing.mockRestore();
      expect((await mind.beat()).status).toBe("act");
    },
  );

  test("endless conflicts end in contended", async () => {
    vi.useFakeTimers();
    const mind = createMind({ storage: { ...memoryStorage(), commit: async () => "conflict" } });
    const refused = expect(mind.pause()).rejects.toMatchObject({ code: "contended" });
    await vi.runAllTimersAsync().finally(() => vi.useRealTimers());
    await refused;
  });
});

describe("stored state", () => {
  async function storing(state) {
    const storage = memoryStorage();
    await storage.commit("default", { expectedVersion: 0, commitId: "c", state, entries: [] });
    return { storage, mind: createMind({ storage }) };
  }

  test.each([
    ["", "corrupt_store"],
    ["null", "corrupt_store"],
    ["{}", "corrupt_store"],
    ['{"format":1,"gate":{"opened":"x"}}', "corrupt_store"],
    ['{"format":999,"gate":7}', "newer_format"],
  ])("%j gives %s and is left alone", async (state, code) => {
    const { storage, mind } = await storing(state);
    await expect(mind.beat()).rejects.toMatchObject({
      code,
      message: expect.stringContaining('"default"'),
    });
    expect(await storage.load("default")).toEqual({ version: 1, state });
  });

  test("a missing slice starts fresh", async () => {
    expect((await (await storing('{"format":1}')).mind.beat()).status).toBe("act");
  });
});

describe("the ledger and listeners", () => {
  test("entries are stamped, redacted, and can be resumed from any cursor", async () => {
    const mind = createMind({ clock: () => 5, config: { tag: "prod" } });
    await mind.beat();
    await mind.defer("a-1", "mail bob@example.com the password=hunter22");
    const entries = await entriesOf(mind);
    expect(entries.at(-1)).toMatchObject({ at: 5, tag: "prod", type: "action.deferred" });
    expect(JSON.stringify([entries, await mind.status()])).not.toMatch(/bob@|hunter22/);
    for (const [index, { cursor }] of entries.entries()) {
      expect(await entriesOf({ ledger: () => mind.ledger({ after: cursor }) })).toEqual(
        entries.slice(index + 1),
      );
    }
    await expect(entriesOf({ ledger: () => mind.ledger({ after: "soon" }) })).rejects.toThrow(
      "cursor",
    );
  });

  test("a listener hears what the ledger has, until it stops listening", async () => {
    const mind = createMind();
    const heard = [];
    const stop = mind.on("action.proposed", (entry) => heard.push(entry));
    await mind.beat();
    const proposed = await entriesOf(mind, "action.proposed");
    stop();
    await mind.gate.open(task);
    expect(heard).toEqual(proposed);
  });

  test("a listener that throws or rejects fails nothing, and is reported", async () => {
    const mind = createMind();
    const faults = [];
    mind.on("mind.paused", () => JSON.parse("{"));
    mind.on("*", () => Promise.reject(new Error("later")));
    mind.on("effect.failed", ({ message }) => faults.push(message));
    await mind.pause();
    await vi.waitFor(() => expect(faults).toHaveLength(2));
  });
});

describe("config and options", () => {
  test.each([
    [{ nedes: {} }, "nedes: unknown key"],
    [{ timeZone: "Mars/Olympus" }, "timeZone"],
    [{ limits: { minIntervalMs: NaN } }, "limits.minIntervalMs"],
    [{ gate: { lowTrustShare: 2 } }, "gate.lowTrustShare"],
    [
      { needs: { catalog: { security: { importance: "high" } } } },
      "needs.catalog.security.importance",
    ],
    [{ modules: ["needs-engine"] }, "execution-gate"],
    [{ goals: { accepts: ["self_report"] } }, "goals.accepts"],
    [null, "expected object"],
  ])("%j is refused by path", (config, named) => {
    expect(() => createMind({ config })).toThrow(
      expect.objectContaining({ code: "invalid_config", message: expect.stringContaining(named) }),
    );
  });

  test("misuse throws an error that another copy of the package recognises", async () => {
    expect(() => createMind({ storge: {} })).toThrow("storge: unknown key");
    await expect(createMind({ clock: () => new Date() }).beat()).rejects.toThrow(
      "epoch milliseconds",
    );
    await expect(createMind({ config: { modules: ["guard"] } }).goals.list()).rejects.toMatchObject(
      { code: "module_off" },
    );
    const copy = await import("../../dist/index.cjs");
    expect(new copy.ConatusError("code", "Problem.", "Fix.")).toBeInstanceOf(ConatusError);
    expect(new Error("other")).not.toBeInstanceOf(ConatusError);
  });
});
