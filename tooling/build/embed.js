// What a thread or another process runs travels as text in an ordinary module, so that any bundler takes it along.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { keepNotices } from "./notices.js";

/** Bundles a program for Node into one script, with its WebAssembly, and gives the text. */
export async function bundleProgram(entry, { plugins = [], ...options } = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    target: "es2023",
    minifyWhitespace: true,
    loader: { ".wasm": "binary", ".so": "binary" },
    plugins: [keepNotices, ...plugins],
    logLevel: "warning",
    ...options,
  });
  return outputFiles[0].text;
}

/** Writes the module that `src/embedded.d.ts` declares. */
export function embed(value) {
  writeFileSync("dist/embedded.js", `export const embedded = ${JSON.stringify(value)};\n`);
}
