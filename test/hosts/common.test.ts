// What all adapters share, through the one that needs the least of its framework.
import { createMind, memoryStorage } from "conatus";
import { withMind } from "conatus/hosts/ai";
import { createTestMind } from "conatus/testing";
import { expect, test, vi } from "vitest";

function governed(mind, name, execute, options?) {
  const { tools } = withMind(
    mind,
    (settings) => settings,
    options,
  )({ tools: { [name]: { execute } } });
  return (input) => tools[name].execute(input, { toolCallId: "call-1" });
}

/** Whether the mind took a call that returned this for a success. */
async function succeeds(output, { tool = "run", input = { command: "make" }, options = {} } = {}) {
  const accepts = [{ kind: "tool_succeeded", tool }];
  const { mind } = createTestMind({ pending: [{ title: "Build", accepts }] });
  expect(await governed(mind, tool, () => output, options)(input)).toBe(output);
  return (await mind.complete("a-1", { evidence: { kind: "tool_succeeded" } })).ok;
}

test.each([
  { exitCode: 2 },
  { exit_code: 1, output: "no rule" },
  { returncode: -9 },
  { code: 2, stderr: "no rule" },
  { status: 2, stdout: "" },
  { isError: true, content: [{ type: "text", text: "no rule" }] },
  { ok: false },
  { success: false },
  { error: "no rule" },
  { exitCode: null, timedOut: true },
  { exitCode: null, signal: "SIGKILL", stdout: { text: "" }, stderr: { text: "" } },
  { status: "failed", output: "no rule" },
  { output: [{ outcome: { exitCode: 0 } }, { stderr: "no rule", outcome: { exitCode: 2 } }] },
  { output: [{ stderr: "", outcome: { type: "timeout" } }] },
  new Error("no rule"),
  '{"exitCode":2}',
  "Exit code 2\nno rule",
  "no rule\r\n[exit code: 2]\r\n",
  "Error: Command failed with exit code 2: make",
  "no rule\nProcess exited with code 2",
  "no rule\nexit status 2",
  "Chunk ID: 4f2a\nWall time: 0.1 seconds\nProcess exited with code 2\nOutput:\nno rule",
  "Wall time: 0.1 seconds\nProcess exited with code 2\nOutput:\n",
])("%j is a failure", async (output) => {
  expect(await succeeds(output)).toBe(false);
});

test.each([
  [undefined],
  [null],
  [""],
  [[{ exitCode: 1 }]],
  [{ exitCode: 0, stderr: "warning", error: "warning" }],
  [{ status: 200, code: 7 }],
  [{ error: null }],
  [{ output: [{ stderr: "", outcome: { type: "exit", exitCode: 0 } }] }],
  ["Exit code 0"],
  ["Exit code 1 is expected here\nExit code: 0"],
  ["one\nExit code 1\nthree"],
  ["status: 200"],
  ["Wall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nExit code 1"],
])("%j is a success", async (output) => {
  expect(await succeeds(output)).toBe(true);
});

test.each([
  { stdout: "", stderr: "", interrupted: false, backgroundTaskId: "b1" },
  { status: "running", sessionId: "s1" },
  { kind: "background", jobId: "j1" },
  "Wall time: 10.0 seconds\nProcess running with session ID 4\nOutput:\nbuilding",
])("%j is still running, and neither proves nor fails", async (output) => {
  expect(await succeeds(output)).toBe(false);
  expect(await succeeds(output, { tool: "get_job", input: {} })).toBe(true);
  const { mind } = createTestMind();
  const onFailure = vi.fn();
  mind.on("tool.failed", onFailure);
  await governed(mind, "bash", () => output)({ command: "make" });
  expect(onFailure).not.toHaveBeenCalled();
});

test("text that a tool only read is no failure", async () => {
  for (const text of ["Exit code 1", '{"error":"x"}']) {
    expect(await succeeds(text, { tool: "read_file", input: { path: "log" } })).toBe(true);
  }
});

test("a status of failed is a patch's own, and elsewhere what was looked up", async () => {
  expect(await succeeds({ status: "failed" }, { tool: "apply_patch", input: {} })).toBe(false);
  expect(await succeeds({ status: "failed" }, { tool: "get_job", input: {} })).toBe(true);
});

test("the user's test goes first", async () => {
  const options = { isFailure: (output) => ({ FAILED: true, FINE: false })[output.verdict] };
  expect(await succeeds({ verdict: "FAILED" }, { options })).toBe(false);
  expect(await succeeds({ verdict: "FINE", exitCode: 1 }, { options })).toBe(true);
  expect(await succeeds({ exitCode: 1 }, { options })).toBe(false);
});

test("with storage down, no delete runs and no result is lost", async () => {
  const storage = memoryStorage();
  const mind = createMind({ storage });
  const execute = vi.fn(() => {
    for (const method of ["load", "commit"]) {
      vi.spyOn(storage, method).mockRejectedValue(new Error("The disk is gone."));
    }
    return { exitCode: 2, stderr: "no rule" };
  });
  const bash = governed(mind, "bash", execute, { cwd: "/project" });
  expect(await bash({ command: "make" })).toMatchObject({ exitCode: 2 });
  await expect(bash({ command: "rm old.log" })).rejects.toThrow(/^conatus guard:/);
  expect(execute).toHaveBeenCalledOnce();
});

test("a call may have the id of one that was denied", async () => {
  const accepts = [{ kind: "tool_succeeded", tool: "bash" }];
  const { mind } = createTestMind({ pending: [{ title: "Build", accepts }] });
  const bash = governed(mind, "bash", () => "");
  await expect(bash({ command: "rm -rf logs/*" })).rejects.toThrow("conatus guard:");
  await bash({ command: "make" });
  expect(await mind.complete("a-1", { evidence: { kind: "tool_succeeded" } })).toEqual({
    ok: true,
  });
});

test("a fault beside a call is reported, and the run goes on", async () => {
  const storage = memoryStorage();
  vi.spyOn(storage, "load").mockRejectedValue(new Error("The disk is gone."));
  const options = { onError: vi.fn(), isFailure: (output) => output.missing.field };
  const mind = createMind({ storage, config: { modules: ["execution-gate"] } });
  expect(await governed(mind, "read", () => "text", options)({})).toBe("text");
  const { prepareStep } = withMind(mind, (settings) => settings, options)({});
  expect(await prepareStep({ messages: [] })).toEqual({ messages: [] });
  expect(options.onError.mock.calls).toMatchObject([
    [{ name: "TypeError" }],
    [{ code: "storage_unavailable" }],
  ]);
});
