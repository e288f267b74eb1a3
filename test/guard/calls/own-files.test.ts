import { expect, it } from "vitest";
import { DAY } from "../../support/minds.js";
import { bash, createGuard } from "./support.js";

const owner = () => createGuard({ ownFiles: "allow" });

it.each(["echo x > t", "mkdir t", "touch t", { tool: "Write", input: { file_path: "t" } }])(
  "lets an agent delete what it created by %j, once",
  (call) => {
    const guard = owner();
    guard.create(call);
    expect(guard.call("rm -r t", { scope: "sub" }).ok).toBe(false);
    expect(guard.call("rm -r t").ok).toBe(true);
    expect(guard.events.at(-1)).toMatchObject({ type: "call.admitted", ownFiles: ["/srv/app/t"] });
    expect(guard.call("rm -r t").ok).toBe(false);
  },
);

it("lets one call create a file and delete it", () => {
  const guard = owner();
  expect(guard.create("echo 1 > t.py; python t.py; rm t.py").ok).toBe(true);
  expect(guard.state.ownFiles).toEqual([]);
});

it.each([
  ["it existed", (guard) => guard.call("touch t", { missing: [] })],
  ["the call failed", (guard) => guard.create("touch t", { ok: false })],
  ["the call has not ended", (guard) => guard.call(bash("touch t"), { missing: ["/srv/app/t"] })],
  ["the same call moved into it", (guard) => guard.create("mkdir t && mv data t")],
  ["a day has passed", (guard) => [guard.create("touch t"), (guard.now += DAY)]],
  ["it was moved away", (guard) => [guard.create("touch t"), guard.call("mv t u")]],
  ["it was replaced", (guard) => [guard.create("touch t"), guard.call("mv old/t .")]],
  [
    "another agent moved into it",
    (guard) => [guard.create("mkdir -p t t/u"), guard.call("mv data t/u/", { scope: "sub" })],
  ],
])("does not count a path as own if %s", (_, prepare) => {
  const guard = owner();
  prepare(guard);
  expect(guard.call("rm -r t").code).toBe("declaration_required");
});

it("does not let one call move data into a new folder and delete that", () => {
  expect(owner().create("mkdir t && mv data t && rm -r t").ok).toBe(false);
});

it("remembers nothing by default", () => {
  const guard = createGuard();
  guard.create("touch t");
  expect(guard.state.ownFiles).toEqual([]);
  expect(guard.call("rm t").ok).toBe(false);
});
