// Bundles the program. What every start needs becomes one script, start.js, whose bytecode is saved beside it, since
// Node compiles and links modules more slowly than most scripts run. The rest are modules, loaded on first use.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { keepNotices } from "@x/build/notices";
import { build } from "esbuild";

const node = { bundle: true, platform: "node", target: "node20.19", logLevel: "warning" };

/** Splits the program into modules, and gives the names that each of those needed at the start exports. */
async function split() {
  const { metafile } = await build({
    ...node,
    entryPoints: ["src/program.ts"],
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    minify: true,
    metafile: true,
    plugins: [keepNotices],
  });
  const atStart = new Map([["dist/program.mjs", ["start"]]]);
  for (const module of atStart.keys()) {
    for (const { path, kind, external } of metafile.outputs[module].imports) {
      if (kind === "import-statement" && !external) atStart.set(path, metafile.outputs[path].exports);
    }
  }
  return atStart;
}

/** Joins modules into the text of a function that returns their exports. See load.ts for its parameters. */
async function join(modules) {
  const imports = modules.map((path, index) => `import * as m${index} from "./${path}";`);
  const entries = modules.map((path, index) => `"${basename(path)}": m${index}`);
  const routeImports = {
    name: "route imports",
    setup(build) {
      build.onLoad({ filter: /\.mjs$/ }, ({ path }) => ({
        contents: readFileSync(path, "utf8").replace(/\bimport\(/g, "importModule("),
      }));
    },
  };
  const { outputFiles } = await build({
    ...node,
    stdin: { contents: `${imports.join("")} module.exports = { ${entries} };`, resolveDir: "." },
    format: "cjs",
    minify: true,
    write: false,
    define: { "import.meta.url": "bundleUrl" },
    plugins: [routeImports],
  });
  const body = outputFiles[0].text.replace(/[^\0-\x7f]/g, escapeUnit);
  return `(function (require, importModule, bundleUrl) {"use strict"; const module = {};\n${body}return module.exports;})`;
}

/** esbuild leaves other characters in regular expressions, and ASCII is the quickest text to read. */
function escapeUnit(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

rmSync("dist", { recursive: true, force: true });
const atStart = await split();
writeFileSync("dist/start.js", await join([...atStart.keys()]));
// A module that has been joined stays as a stand-in, through which the later ones reach the script's one copy.
for (const [path, names] of atStart) {
  const bindings = names.map((name, index) => `"${name}": _${index}`);
  const exports = names.map((name, index) => `_${index} as ${name}`);
  const source = `loader.loadStart().modules["${basename(path)}"]`;
  writeFileSync(path, `import loader from "./load.js"; const { ${bindings} } = ${source}; export { ${exports} };\n`);
}

writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const entryPoints = ["src/nacre.ts", "src/load.ts", "src/warm.ts"];
await build({ ...node, entryPoints, outdir: "dist", format: "cjs", external: ["./load.js"] });
execFileSync(process.execPath, ["dist/warm.js"]);
rmSync("dist/warm.js");
