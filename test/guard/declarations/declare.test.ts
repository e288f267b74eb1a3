import { approveDeclaration, listDeclarations, rejectDeclaration } from "conatus/guard";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MINUTE } from "../../support/minds.js";
import { bash, createGuard, filledIn } from "../calls/support.js";
import { CASES, POSIX, WINDOWS } from "../commands/support.js";

const deletion = (...targets) => ({ kind: "delete", targets });
const push = (target) => ({ kind: "outward", target, verified: "the tests pass" });
const sweep = filledIn({ kind: "bulk-delete", scope: "logs" });

function declared(declaration) {
  const guard = createGuard();
  expect(guard.declare(declaration).ok).toBe(true);
  return guard;
}

describe("a declaration does not stretch", () => {
  it.each([
    ["to the parent", deletion("d/a"), "rm -r d", "rm ./d//a"],
    ["to a longer name", deletion("a.txt"), "rm a.txt.bak", "rm a.txt"],
    ["to a longer branch", push("origin/main"), "git push origin main-old", "git push origin main"],
    ["to a branch below", push("origin/a"), "git push origin a/b", "git push origin a"],
    ["to the second command of a chain", deletion("a"), "rm a && rm b", "rm a"],
    ["to another kind", deletion("logs"), "find logs -name x -delete", "rm logs/a logs/b"],
    ["to a named delete", sweep, "rm -r logs", "find logs/old -name x -delete"],
    ["to the repository", { kind: "discard", target: "a" }, "git reset --hard", "git restore a"],
    ["to another machine", deletion("/opt/a"), "ssh web rm /opt/a", "rm /opt/a"],
    ["to a denial", deletion("logs"), "rm logs/*", "rm -r logs"],
  ])("%s, and a refusal uses nothing up", (_, declaration, stretched, meant) => {
    const guard = declared(declaration);
    expect(guard.call(stretched).ok).toBe(false);
    expect(guard.call(meant).ok).toBe(true);
  });

  it("to another agent", () => {
    const guard = declared(deletion("a"));
    expect([guard.call("rm a", { scope: "sub" }).ok, guard.call("rm a").ok]).toEqual([false, true]);
  });

  it("to a second use, even with the same id or declared twice", () => {
    const guard = declared(deletion("a", "b"));
    guard.declare(deletion("a"));
    const answers = ["rm a", "rm a", "rm b"].map((command) => guard.call(bash(command, "1")).ok);
    expect(answers).toEqual([true, false, true]);
    expect(guard.state.declarations).toEqual([]);
  });

  it("past its expiry", () => {
    const guard = declared(deletion("a", "b"));
    guard.now += 30 * MINUTE - 1;
    expect(guard.call("rm a").ok).toBe(true);
    guard.now += 1;
    expect(guard.call("rm b").ok).toBe(false);
  });
});

describe("recovery in one step", () => {
  it("works for every case that needs a declaration", () => {
    const cases = CASES.filter(({ verdict }) => verdict === "declare");
    const stuck = cases.filter(({ command, shell = "bash" }) => {
      const guard = createGuard({}, shell === "bash" ? POSIX : WINDOWS);
      const call = { tool: shell, input: { command } };
      const { declarations, reason } = guard.call(call);
      for (const draft of declarations) {
        expect(reason.split("\n")).toContain(JSON.stringify(draft));
        guard.declare(filledIn(draft));
      }
      return !guard.call(call).ok || guard.call(call).ok;
    });
    expect(cases.length).toBeGreaterThan(100);
    expect(stuck).toEqual([]);
  });

  it("works for any file name, by a command that the shell reads back", () => {
    const name = fc.string({ unit: fc.constantFrom(..."a '\"$*?\\[]~:<>;é-"), minLength: 1 });
    fc.assert(
      fc.property(name, (file) => {
        const guard = createGuard();
        const call = { tool: "shell", input: ["rm", "--", `./${file}`] };
        const { reason } = guard.call(call, { commandLine: { flags: ["--session", "a b"] } });
        const [{ name, args }] = guard.inspect(reason.split("\n").at(-1)).programs;
        expect([name, ...args.toSpliced(2, 1)].join()).toBe("conatus,declare,delete,--session,a b");
        guard.declare(deletion(args[2]));
        expect(guard.call(call).ok).toBe(true);
      }),
    );
  });

  it.each([
    ["bash", "git push origin main", "outward origin/main --verified '<what you checked>'"],
    ["powershell", 'ri "it\'s"', "delete '/srv/app/it''s'"],
    ["cmd", 'del "a b"', 'delete "/srv/app/a b"'],
  ])("quotes for %s", (tool, input, words) => {
    const { reason } = createGuard().call({ tool, input }, { commandLine: {} });
    expect(reason.split("\n").at(-1)).toBe(`conatus declare ${words}`);
  });

  it.each(["git push origin main", "git clean -fd"])("refuses the blanks of %s", (command) => {
    const guard = createGuard();
    expect(guard.declare(guard.call(command).declarations[0]).code).toBe("invalid_declaration");
  });

  it("says so when a call has too many targets", () => {
    const names = Array.from({ length: 3000 }, (_, index) => `d/${index}`);
    const guard = createGuard();
    expect(guard.call(`rm ${names.join(" ")}`).reason).toContain("declare the folder");
    expect(guard.declare(deletion(...names)).code).toBe("declaration_too_large");
    guard.declare(deletion("d"));
    expect(guard.call(`rm ${names.join(" ")}`).ok).toBe(true);
  });
});

describe("declaring", () => {
  it.each([
    [null, "invalid_declaration"],
    [deletion(), "invalid_declaration"],
    [deletion("<path>"), "invalid_declaration"],
    [deletion("a", "*.log"), "wildcard_target"],
    [deletion("C:\\logs\\*"), "wildcard_target"],
    [push("origin/*"), "wildcard_target"],
    [deletion(".conatus/a"), "protected_target"],
    [deletion("."), "protected_target"],
    [deletion("~"), "protected_target"],
    [{ ...sweep, scope: ".conatus" }, "protected_target"],
  ])("refuses %j", (declaration, code) => {
    const guard = createGuard();
    expect(guard.declare(declaration).code).toBe(code);
    expect(guard.state.declarations).toEqual([]);
    expect(guard.events).toMatchObject([{ type: "declaration.refused", code }]);
  });

  it("shows the right shape, and takes JSON text", () => {
    const guard = createGuard();
    expect(guard.declare({ kind: "delete", target: "a" }).reason).toContain('"targets":["<path>"]');
    expect(guard.declare(JSON.stringify(deletion("a"))).ok).toBe(true);
  });

  it("checks a backup that is named", () => {
    const declaration = { ...sweep, backupFile: "b.tar" };
    const codes = [undefined, "cd".repeat(32), "AB".repeat(32)].map(
      (backupSha256) => createGuard().declare(declaration, { backupSha256 }).code,
    );
    expect(codes).toEqual(["backup_missing", "backup_mismatch", undefined]);
  });

  it("holds a model's declaration for the host", () => {
    const guard = createGuard({ approval: "host" });
    const [a, b] = ["a", "b"].map((target) => guard.declare(deletion(target)).id);
    expect(guard.declare(deletion("c"), { by: "host" }).status).toBe("active");
    expect(listDeclarations(guard.state, { status: "pending" }, guard.context)).toHaveLength(2);
    expect(guard.call("rm a").code).toBe("approval_pending");
    guard.now += 29 * MINUTE;
    guard.run(approveDeclaration, { id: a });
    guard.run(rejectDeclaration, { id: b });
    expect(guard.call("rm b").code).toBe("declaration_required");
    expect(guard.run(approveDeclaration, { id: b }).code).toBe("unknown_declaration");
    guard.now += 29 * MINUTE;
    expect(guard.call("rm a").ok).toBe(true);
    expect(guard.events.at(-1)).toMatchObject({ type: "call.admitted", declarations: [a] });
  });
});
