import { dirname } from "node:path";
import { native } from "../host.ts";
import { fileURLToPath } from "../node/url.ts";
import { builtins } from "./builtins.ts";
import { readText, resolveModule } from "./resolve.ts";
import { readSource, type Source, transform, wrapCommonJs } from "./source.ts";

interface Module {
  readonly id: string;
  readonly filename: string;
  exports: unknown;
  loaded: boolean;
}

const cache: Record<string, Module> = Object.create(null);
let main: Module | undefined;

export function createRequire(from: string | URL): (specifier: string) => unknown {
  const parent = String(from).startsWith("file:") ? fileURLToPath(from) : String(from);
  const resolve = (specifier: string): string => resolveModule(specifier, parent.replace(/\/$/, "/."), "require");
  return Object.assign((specifier: string) => requireResolved(resolve(specifier)), { resolve, cache, main });
}

export function requireResolved(path: string): unknown {
  if (path.startsWith("node:")) return builtins.get(path.slice("node:".length))?.();
  if (path.endsWith(".json"))
    cache[path] ??= { id: path, filename: path, exports: JSON.parse(readText(path)), loaded: true };
  return (cache[path] ?? runCommonJs(readSource(path))).exports;
}

/** The engine evaluates ES modules only asynchronously, so one that is required is rewritten. */
export function runCommonJs({ name, code, isModule }: Source, isMain = false): Module {
  const module: Module = { id: isMain ? "." : name, filename: name, exports: {}, loaded: false };
  const body = native.evaluate(wrapCommonJs(isModule ? transform(code, name, "imports") : code), name, false);
  if (isMain) main = module;
  cache[name] = module;
  try {
    Reflect.apply(body as () => void, module.exports, [
      module.exports,
      createRequire(name),
      module,
      name,
      dirname(name),
    ]);
  } catch (error) {
    delete cache[name];
    throw error;
  }
  module.loaded = true;
  return module;
}
