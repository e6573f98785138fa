import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

export interface Start {
  /** The exports of each module that the script holds, by its file's name. */
  readonly modules: { readonly "program.mjs": typeof import("./program.ts") };
  readonly script: Script;
}

/**
 * Bytecode suits only the build of Node that made it. V8's own check misses Node's patches and build settings, and
 * then it crashes, so the name holds the version and the size of the program.
 */
export function bytecodePath(): string {
  return join(__dirname, `start-${process.version}-${process.arch}-${statSync(process.execPath).size}.cache`);
}

let start: Start | undefined;

/** Runs start.js, once, from the bytecode that the build has saved if that suits this Node. */
export function loadStart(): Start {
  if (start) return start;
  const filename = join(__dirname, "start.js");
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: savedBytecode() });
  // A script with saved bytecode cannot import for itself.
  const importModule = (specifier: string): Promise<unknown> => import(specifier);
  start = { modules: script.runInThisContext()(require, importModule, pathToFileURL(filename).href), script };
  return start;
}

function savedBytecode(): Buffer | undefined {
  try {
    return readFileSync(bytecodePath());
  } catch {
    return undefined;
  }
}
