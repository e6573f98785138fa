import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

export interface Start {
  /** The exports of each module that the script holds, by its file's name. */
  readonly modules: { readonly "program.mjs": typeof import("./program.ts") };
  readonly script: Script;
}

export const bytecodePath = join(__dirname, "start.cache");

let start: Start | undefined;

/** Runs start.js, once, from the bytecode that the build has saved. V8 ignores another version's, and compiles. */
export function loadStart(): Start {
  if (start) return start;
  const filename = join(__dirname, "start.js");
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: readIfPresent(bytecodePath) });
  // A script with saved bytecode cannot import for itself.
  const importModule = (specifier: string): Promise<unknown> => import(specifier);
  start = { modules: script.runInThisContext()(require, importModule, pathToFileURL(filename).href), script };
  return start;
}

function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
