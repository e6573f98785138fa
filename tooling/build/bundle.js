import { existsSync, readFileSync } from "node:fs";
import { keepNotices } from "./notices.js";

// Unbundled, chevrotain takes half a second to import, and zod 60 ms. A package re-exports what it needs of each from
// the one file of that name.
const libraries = {
  chevrotain: {},
  // read-excel-file would bring along what only its build for Node needs.
  "read-excel-file": {},
  // turndown and its parser are CommonJS, which a browser cannot import.
  turndown: {},
  // yaml's build for Node reads the host's environment, which Deno refuses, and logs to its console.
  yaml: {},
  // zod keeps its settings on the global object, which nacre leaves alone.
  zod: { define: { globalThis: "privateScope" }, banner: { js: "const privateScope = {};" } },
};

async function bundle(options) {
  const { build } = await import("esbuild");
  await build({
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2023",
    plugins: [keepNotices],
    ...options,
  });
}

export async function bundleLibraries() {
  for (const [name, options] of Object.entries(libraries)) {
    if (existsSync(`src/${name}.ts`)) await bundle({ entryPoints: [`src/${name}.ts`], ...options });
  }
}

/** Its dependencies stay outside, and what it imports on first use is a file apart. */
export async function bundlePackage() {
  const { exports, dependencies = {} } = JSON.parse(readFileSync("package.json", "utf8"));
  const entryPoints = Object.values(exports).flatMap(({ types, browser }) =>
    [types, browser].flatMap((file) => file?.replace("dist", "src").replace(/(\.d\.ts|\.js)$/, ".ts") ?? []),
  );
  await bundle({ entryPoints, splitting: true, external: Object.keys(dependencies) });
}
