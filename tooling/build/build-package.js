#!/usr/bin/env node
// Type-checks and compiles the package in the current directory, one output file for each source file, so that a
// bundler can drop what a program does not use. Plain JavaScript, since it runs before anything is built.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync("tsc", { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

// Unbundled, chevrotain takes half a second to import, and zod 60 ms. A package re-exports what it needs of each from
// the one file of that name.
const bundled = {
  chevrotain: {},
  // turndown and its parser are CommonJS, which a browser cannot import.
  turndown: {},
  // zod keeps its settings on the global object, which nacre leaves alone.
  zod: { define: { globalThis: "privateScope" }, banner: { js: "const privateScope = {};" } },
};

for (const [name, options] of Object.entries(bundled)) {
  if (!existsSync(`src/${name}.ts`)) continue;
  const { build } = await import("esbuild");
  await build({
    entryPoints: [`src/${name}.ts`],
    outfile: `dist/${name}.js`,
    bundle: true,
    format: "esm",
    target: "es2023",
    ...options,
  });
}
