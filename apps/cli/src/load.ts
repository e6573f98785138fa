import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

export interface Loaded {
  readonly program: typeof import("./program.ts");
  readonly script: Script;
}

/**
 * Loads the bundled program with the bytecode that the build has saved, since compiling it would take longer than most
 * scripts run. V8 ignores bytecode of another version, and compiles as usual.
 */
export function loadProgram(directory: string): Loaded {
  const filename = join(directory, "program.js");
  const cachedData = readIfPresent(join(directory, "program.cache"));
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(filename), filename, directory);
  return { program: module.exports as Loaded["program"], script };
}

function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
