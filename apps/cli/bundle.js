// Bundles the program. What is often needed becomes a few scripts, whose bytecode is saved beside them, since Node
// compiles and links modules more slowly than most commands run. The rest are modules. Only start.js loads at once.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { keepNotices } from "@x/build/notices";
import { allUtilities } from "@x/builtins/all";
import { build } from "esbuild";

const node = { bundle: true, platform: "node", target: "node20.19", logLevel: "warning" };

/** The source from which each script starts. It holds whatever that needs and no script before it holds. */
const scripts = {
  start: "src/program.ts",
  utilities: "src/utilities.ts",
  effects: "src/effects.ts",
  rg: "builtins/dist/search/rg/rg.js",
  awk: "awk/dist/index.js",
  jq: "jq/dist/index.js",
  git: "git/dist/git.js",
  review: "review/dist/index.js",
  staging: "workspace/dist/staging/machinery.js",
  owner: "workspace/dist/owner/desk.js",
};

const deferScripts = {
  name: "defer scripts",
  setup(build) {
    build.onResolve({ filter: /^@x\/builtins\/all$/ }, ({ importer }) =>
      importer === resolve(scripts.utilities) ? undefined : { path: resolve("src/deferred-utilities.ts") },
    );
    build.onResolve({ filter: /^@x\/permit\/effects$/ }, ({ importer }) =>
      importer === resolve(scripts.effects) ? undefined : { path: resolve("src/deferred-effects.ts") },
    );
  },
};

/** The `main` of jsonc-parser hides its calls of `require` from a bundler. */
const jsoncAsModule = {
  name: "jsonc-parser as a module",
  setup(build) {
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ kind, resolveDir }) =>
      build.resolve("jsonc-parser/lib/esm/main.js", { kind, resolveDir }),
    );
  },
};

/** Splits the program into modules, and describes each. */
async function split() {
  const catalogue = allUtilities.map((utility) => [utility.name, utility.summary, "load" in utility]);
  const { metafile } = await build({
    ...node,
    entryPoints: [scripts.start, scripts.utilities, scripts.effects],
    outdir: "dist",
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    minify: true,
    metafile: true,
    define: { catalogue: JSON.stringify(catalogue) },
    plugins: [deferScripts, jsoncAsModule, keepNotices],
  });
  return metafile.outputs;
}

/** The module that starts at `source`, and those that it reaches without an `import()`. */
function reachedFrom(source, outputs) {
  const reached = new Set(Object.keys(outputs).filter((path) => outputs[path].entryPoint?.endsWith(source)));
  if (reached.size !== 1) throw new Error(`${source} is the start of ${reached.size} modules`);
  for (const module of reached) {
    for (const { path, kind, external } of outputs[module].imports) {
      if (kind === "import-statement" && !external) reached.add(path);
    }
  }
  return [...reached];
}

const specifierOf = (path) => `./${basename(path)}`;

/** Joins modules into the text of a function that returns their exports. See load.ts for its parameters. */
async function join(modules) {
  const imports = modules.map((path, index) => `import * as m${index} from "./${path}";`);
  const entries = modules.map((path, index) => `"${specifierOf(path)}": m${index}`);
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
    external: ["./load.js"],
    define: { "import.meta.url": "bundleUrl" },
    plugins: [routeImports],
  });
  const body = outputFiles[0].text.replace(/[^\0-\x7f]/g, escapeUnit);
  const head = 'function (require, importModule, loadModule, bundleUrl) {"use strict"; const module = {};';
  return `(${head}\n${body}return module.exports;})`;
}

/** A module that has been joined stays as a stand-in, through which the later ones reach the script's one copy. */
function standInFor(path, names) {
  const bindings = names.map((name, index) => `"${name}": _${index}`);
  const exports = names.map((name, index) => `_${index} as ${name}`);
  const source = `loader.loadModule("${specifierOf(path)}")`;
  return `import loader from "./load.js"; const { ${bindings} } = ${source}; export { ${exports} };\n`;
}

/** esbuild leaves other characters in regular expressions, and ASCII is the quickest text to read. */
function escapeUnit(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

rmSync("dist", { recursive: true, force: true });
const outputs = await split();
const scriptOfModule = {};
for (const [name, source] of Object.entries(scripts)) {
  const modules = reachedFrom(source, outputs).filter((path) => !scriptOfModule[specifierOf(path)]);
  writeFileSync(`dist/${name}.js`, await join(modules));
  for (const path of modules) {
    scriptOfModule[specifierOf(path)] = name;
    writeFileSync(path, standInFor(path, outputs[path].exports));
  }
}

writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const entryPoints = ["src/nacre.ts", "src/load.ts", "src/warm.ts"];
const define = { scriptOfModule: JSON.stringify(scriptOfModule) };
await build({ ...node, entryPoints, outdir: "dist", format: "cjs", external: ["./load.js"], define });
execFileSync(process.execPath, ["dist/warm.js"], { stdio: "pipe" });
rmSync("dist/warm.js");
