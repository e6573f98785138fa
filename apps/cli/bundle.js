// Bundles the program: esbuild splits it into modules, and each becomes a script whose bytecode can be saved.
// The modules that every start needs share one script.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { keepNotices } from "@x/build/notices";
import { build } from "esbuild";
import { toFunction } from "./link.js";

const node = { bundle: true, platform: "node", target: "node20.19", outdir: "dist", logLevel: "warning" };
const pathOf = (specifier) => fileURLToPath(import.meta.resolve(specifier));
const entryPoints = { start: "src/program.ts", effects: pathOf("@x/permit/effects") };

// A script can be loaded without a promise, so even what a library loads at the start can wait for its first use.
const utilities = await import("@x/builtins");
const tablePath = pathOf("@x/builtins");
const table = readFileSync(tablePath, "utf8").replace(/^export \{ (.+) \} from "(.+)";$/gm, (row, names, file) => {
  const keys = names.split(", ");
  if (!keys.every((key) => "run" in utilities[key])) return row;
  const entry = `utility-${basename(file, ".js")}`;
  entryPoints[entry] = join(dirname(tablePath), file);
  const rows = keys.map((key) => {
    const facts = [`./${entry}.js`, key, utilities[key].name, utilities[key].summary];
    return `export const ${key} = deferUtility(${facts.map((fact) => JSON.stringify(fact))});`;
  });
  return rows.join("\n");
});

const substitute = {
  name: "substitute",
  setup(build) {
    const deferred = resolve("src/deferred.ts");
    build.onResolve({ filter: /^@x\/permit\/effects$/ }, () => ({ path: deferred }));
    build.onLoad({ filter: /builtins.dist.index\.js$/ }, () => ({
      contents: `import { deferUtility } from ${JSON.stringify(deferred)};\n${table}`,
    }));
    // The `main` of jsonc-parser hides its calls of `require` from a bundler.
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ kind, resolveDir }) =>
      build.resolve("jsonc-parser/lib/esm/main.js", { kind, resolveDir }),
    );
  },
};

/** ASCII is the quickest text to read, and esbuild leaves other characters in regular expressions. */
function toAscii(text) {
  return text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

rmSync("dist", { recursive: true, force: true });
const { metafile, outputFiles } = await build({
  ...node,
  entryPoints,
  format: "esm",
  splitting: true,
  minify: true,
  write: false,
  metafile: true,
  plugins: [substitute, keepNotices],
});

const atStart = new Set(["start.js"]);
for (const name of atStart) {
  for (const { path, kind, external } of metafile.outputs[`dist/${name}`].imports) {
    if (kind === "import-statement" && !external) atStart.add(basename(path));
  }
}

const digest = createHash("sha256");
const scripts = new Map();
for (const { path, text } of outputFiles) {
  const name = basename(path);
  const script = atStart.has(name) ? "start.js" : name;
  scripts.set(script, `${scripts.get(script) ?? ""}"./${name}":${toFunction(toAscii(text))},\n`);
}
for (const [name, modules] of scripts) {
  digest.update(modules);
  writeFileSync(`dist/${name}`, `({${modules}})`);
}

writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
const define = { bundleHash: JSON.stringify(digest.digest("hex").slice(0, 8)) };
await build({ ...node, entryPoints: ["src/nacre.ts", "src/warm.ts"], format: "cjs", minifyWhitespace: true, define });
execFileSync(process.execPath, ["dist/warm.js"], { stdio: "pipe" });
