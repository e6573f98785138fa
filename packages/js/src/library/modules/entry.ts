import { resolve } from "node:path";
import type { Job } from "../../job.ts";
import { native } from "../host.ts";
import { console } from "../node/console.ts";
import { process } from "../node/process.ts";
import { builtins } from "./builtins.ts";
import { withImportMeta } from "./import.ts";
import { createRequire, runCommonJs } from "./require.ts";
import { resolveModule } from "./resolve.ts";
import { prepareSource, readSource, type Source, wrapCommonJs } from "./source.ts";

/** Runs the job's code. An ES module gives the promise of its end. */
export function runEntry(job: Job): Promise<unknown> | undefined {
  const source = findSource(job);
  const { name, code, isModule } = source;
  if (job.checkOnly) {
    native.checkSyntax(isModule ? code : wrapCommonJs(code), name, isModule);
    return undefined;
  }
  if (job.conveniences) addConveniences(name);
  if (job.bootstrap !== undefined) native.evaluate(job.bootstrap, "[bootstrap]", false);
  for (const specifier of job.preload) createRequire(resolve("[preload]"))(specifier);
  if (isModule && job.print) throw new Error("--print cannot be used with an ES module");
  if (isModule) return native.evaluate(withImportMeta(source), name, true) as Promise<unknown>;
  if ("file" in job.entry) {
    runCommonJs(source, true);
    return undefined;
  }
  const exports = {};
  Object.assign(globalThis, { exports, module: { exports }, __filename: job.entry.name, __dirname: "." });
  const value = native.evaluate(code, name, false);
  if (job.print) console.log(value);
  return undefined;
}

function findSource({ entry, module, typescript }: Job): Source {
  const type = module ? "module" : undefined;
  if ("code" in entry) return prepareSource(resolve(entry.name), entry.code, typescript, type);
  process.argv.splice(1, 0, resolve(entry.file));
  return readSource(resolveModule(resolve(entry.file), "/", "require"), typescript, type);
}

function addConveniences(parent: string): void {
  Object.assign(globalThis, { require: createRequire(parent) });
  for (const [name, get] of builtins) {
    if (name in globalThis || name === "module" || name.includes("/")) continue;
    const set = (value: unknown): unknown => Object.defineProperty(globalThis, name, { value, writable: true });
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}
