import { readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import { Script } from "node:vm";

/** The build fills this in. */
declare const bundleHash: string;

/** What link.js makes of a module. */
type Linked = (load: typeof loadModule, loadLater: typeof importModule) => unknown;

/**
 * Bytecode suits only the source and the build of Node that made it. V8 checks just the length of the one, and misses
 * the patches and build settings of the other, and then it crashes.
 */
export const bytecodeDirectory = [
  `${__dirname}${sep}bytecode`,
  bundleHash,
  process.version,
  process.arch,
  statSync(process.execPath).size,
].join("-");

/** The scripts that have run, by the path of their bytecode. */
export const scripts = new Map<string, Script>();
const linked: Record<string, Linked> = {};
const modules = new Map<string, unknown>();

/** The exports of a module of the bundle, or of Node's. */
export function loadModule(specifier: string): unknown {
  if (!specifier.startsWith("./")) return require(specifier);
  if (!modules.has(specifier)) {
    if (!linked[specifier]) runScript(specifier.slice("./".length));
    modules.set(specifier, linked[specifier]!(loadModule, importModule));
  }
  return modules.get(specifier);
}

/** A script with saved bytecode cannot import for itself. */
async function importModule(specifier: string): Promise<unknown> {
  return /^(\.\/|node:)/.test(specifier) ? loadModule(specifier) : import(specifier);
}

function runScript(name: string): void {
  const [filename, bytecodePath] = [__dirname + sep + name, `${bytecodeDirectory}${sep}${name}.cache`];
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: ifSaved(bytecodePath) });
  scripts.set(bytecodePath, script);
  Object.assign(linked, script.runInThisContext());
}

function ifSaved(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}
