// What the build puts in the place of code that a call may not need. Each part loads the real one when it is used.
import type { Command } from "@x/kernel";
import type * as Effects from "@x/permit/effects";

/** The specifier is a parameter, so that esbuild leaves this call to the loader. */
function load<Exports>(specifier: string): Exports {
  return require(specifier);
}

export const checkEffects: typeof Effects.checkEffects = (...args) =>
  load<typeof Effects>("./effects.js").checkEffects(...args);

/** This is no `LazyCommand`, because a permit asks a utility for its flags before the script runs. */
export function deferUtility(specifier: string, key: string, name: string, summary: string): Command {
  const real = (): Command => load<Record<string, Command>>(specifier)[key]!;
  return {
    name,
    summary,
    flagsOf: (args) => real().flagsOf?.(args),
    canonicalArguments: (args) => real().canonicalArguments?.(args) ?? args,
    run: (process) => real().run(process),
  };
}
