#!/usr/bin/env node
import { existsSync, mkdirSync } from "node:fs";
import { bytecodeDirectory, loadModule } from "./load.ts";

/** The first start under a build of Node saves its bytecode. Whoever makes the directory does it, so it is tried once. */
function saveBytecode(): void {
  try {
    mkdirSync(bytecodeDirectory);
    const { spawnSync } = process.getBuiltinModule("node:child_process");
    spawnSync(process.execPath, [`${__dirname}/warm.js`], { stdio: "ignore", timeout: 10_000 });
  } catch {
    // Where the installation cannot be written to, each start compiles what it runs.
  }
}

if (!existsSync(bytecodeDirectory)) saveBytecode();
const { start } = loadModule("./start.js") as typeof import("./program.ts");
// An unfinished read of standard input would otherwise keep the program alive.
void start(process.argv.slice(2)).then((status) => process.exit(status));
