#!/usr/bin/env node
// `conatus hook` starts before every tool call, so on its own it does without the command parser.
if (process.argv.length === 3 && process.argv[2] === "hook") {
  const { runHook } = await import("./hook/run.js");
  await runHook({}, () => import("./hook/with-mind.js"));
} else {
  const { runProgram } = await import("./program.js");
  await runProgram(process.argv);
}
