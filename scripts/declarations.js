// Writes the declarations that the entry points reach, for import (.d.ts) and for require (.d.cts).
// They come straight from the compiler: rolling them up takes minutes and gigabytes.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import ts from "typescript";

const RELATIVE_IMPORT = /(?<=(?:from |import\()")(\.[^"]*)\.js(?=")/g;

const entryPoints = readdirSync("src", { recursive: true })
  .filter((path) => /(^|[\\/])index\.ts$/.test(path))
  .map((path) => resolve("src", path));
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
const program = ts.createProgram(entryPoints, {
  ...options,
  noEmit: false,
  declaration: true,
  emitDeclarationOnly: true,
});

const reached = new Set(entryPoints);
for (const source of reached) {
  const stem = join("dist", relative("src", source)).replace(/\.ts$/, "");
  const { diagnostics } = program.emit(program.getSourceFile(source), (_, text) => {
    mkdirSync(dirname(stem), { recursive: true });
    writeFileSync(`${stem}.d.ts`, text);
    writeFileSync(`${stem}.d.cts`, text.replace(RELATIVE_IMPORT, "$1.cjs"));
    for (const [, path] of text.matchAll(RELATIVE_IMPORT))
      reached.add(resolve(dirname(source), `${path}.ts`));
  });
  for (const { messageText } of diagnostics)
    throw new Error(`${source}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
}
