// Stands in for `@x/builtins/all` in the bundle, so that a script of builtins alone never loads the utilities.
import { type Command, type LazyCommand, loadCommand } from "@x/kernel";

/** The build fills these in. */
declare const catalogue: readonly (readonly [name: string, summary: string, isLazy: boolean])[];
declare function loadModule(specifier: "./utilities.mjs"): typeof import("./utilities.ts");

/** A utility that is no `LazyCommand` does not become one: a permit asks it for its flags before it has run. */
export const allUtilities = catalogue.map(([name, summary, isLazy], index): Command | LazyCommand => {
  const real = (): Command | LazyCommand => loadModule("./utilities.mjs").allUtilities[index]!;
  if (isLazy) return { name, summary, load: () => loadCommand(real()) };
  return {
    name,
    summary,
    flagsOf: (args) => (real() as Command).flagsOf?.(args),
    canonicalArguments: (args) => (real() as Command).canonicalArguments?.(args) ?? args,
    run: (process) => (real() as Command).run(process),
  };
});
