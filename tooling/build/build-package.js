#!/usr/bin/env node
// Type-checks and compiles the package in the current directory. Plain JavaScript, since it runs before anything is
// built. There is one output file for each source file, so that a bundler can drop what a program does not use.
// With --bundle, for a package that is used whole, there is one for each entry, which Node loads far sooner.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { bundleLibraries, bundlePackage } from "./bundle.js";

const whole = process.argv.includes("--bundle");

rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync("tsc", whole ? ["--emitDeclarationOnly"] : [], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
await (whole ? bundlePackage() : bundleLibraries());
