let current = (_, run) => run();

/** While `work` runs, `around({ name, path }, run)` stands in for every file-system call. */
export async function intercepting(around, work) {
  const outer = current;
  current = around;
  try {
    return await work();
  } finally {
    current = outer;
  }
}

export function systemError(code) {
  return Object.assign(new Error(`${code}: injected`), { code });
}

/** `node:fs/promises` and its file handles, open to `intercepting`. */
export function intercepted(real) {
  const through = (name, path, run) => Promise.resolve().then(() => current({ name, path }, run));
  const wrapped = Object.entries(real)
    .filter(([, value]) => typeof value === "function")
    .map(([name, call]) => [name, (...values) => through(name, values[0], () => call(...values))]);

  async function open(path, ...rest) {
    let handle;
    try {
      await through("open", path, async () => (handle = await real.open(path, ...rest)));
    } catch (error) {
      await handle?.close();
      throw error;
    }
    return {
      writeFile: (content) => through("write", path, () => handle.writeFile(content)),
      // No test can cut the power, so a flush counts as a call and is spared its wait.
      sync: () => through("sync", path, () => undefined),
      close: () => through("close", path, () => undefined).finally(() => handle.close()),
    };
  }
  return { ...Object.fromEntries(wrapped), open };
}
