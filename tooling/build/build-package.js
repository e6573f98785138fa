#!/usr/bin/env node
// Type-checks and compiles the package in the current directory, one output file for each source file, so that a
// bundler can drop what a program does not use. Plain JavaScript, since it runs before anything is built.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync("tsc", { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

// Unbundled, chevrotain takes half a second to import. A package re-exports what it needs of it from this one file.
if (existsSync("src/chevrotain.ts")) {
  const { build } = await import("esbuild");
  await build({
    entryPoints: ["src/chevrotain.ts"],
    outfile: "dist/chevrotain.js",
    bundle: true,
    format: "esm",
    target: "es2023",
  });
}
