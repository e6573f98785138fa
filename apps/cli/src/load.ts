import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** The name of the script that holds a module, by the module's specifier. The build fills it in. */
declare const scriptOfModule: Readonly<Record<string, string | undefined>>;

export interface Loaded {
  /** The exports of each module that the script holds, by its specifier. */
  readonly modules: Readonly<Record<string, unknown>>;
  readonly script: Script;
}

export const loadedScripts = new Map<string, Loaded>();

let nodeBuild: string | undefined;

/**
 * Bytecode suits only the build of Node that made it. V8's own check misses Node's patches and build settings, and
 * then it crashes, so the name holds the version and the size of the program.
 */
export function bytecodePath(name: string): string {
  nodeBuild ??= `${process.version}-${process.arch}-${statSync(process.execPath).size}`;
  return join(__dirname, `${name}-${nodeBuild}.cache`);
}

/** The exports of a module that the build has put in a script. */
export function loadModule<Exports>(specifier: string): Exports {
  return loadScript(scriptOfModule[specifier]!).modules[specifier] as Exports;
}

/** A script with saved bytecode cannot import for itself. */
async function importModule(specifier: string): Promise<unknown> {
  return scriptOfModule[specifier] ? loadModule(specifier) : import(specifier);
}

/** Runs a script, once, from the bytecode that the build has saved if that suits this Node. */
function loadScript(name: string): Loaded {
  const known = loadedScripts.get(name);
  if (known) return known;
  const filename = join(__dirname, `${name}.js`);
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: savedBytecode(name) });
  const modules = script.runInThisContext()(require, importModule, loadModule, pathToFileURL(filename).href);
  loadedScripts.set(name, { modules, script });
  return { modules, script };
}

function savedBytecode(name: string): Buffer | undefined {
  try {
    return readFileSync(bytecodePath(name));
  } catch {
    return undefined;
  }
}
