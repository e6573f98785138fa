import type { LazyCommand } from "@x/kernel";
import { Failure } from "../failure.ts";
import { type FlagValues, toggle } from "../flags/declare.ts";
import { type ProgramFlags, sandboxOf } from "../programs/flags.ts";

export const runtimeFlags = {
  javascript: toggle(["--javascript"], "add node and js-exec, on QuickJS"),
  python: toggle(["--python"], "add python3, on Pyodide in the OS sandbox"),
  sqlite: toggle(["--sqlite"], "add sqlite3"),
};

/** The flag that adds a command of this name, if there is one. */
export function runtimeFlagFor(name: string): string | undefined {
  if (name === "node" || name === "js-exec") return "--javascript";
  if (name === "python3" || name === "python") return "--python";
  return name === "sqlite3" ? "--sqlite" : undefined;
}

/** The commands of the runtimes that the flags ask for. */
export async function chooseRuntimes(
  flags: FlagValues<typeof runtimeFlags> & Partial<ProgramFlags>,
): Promise<LazyCommand[]> {
  return [
    ...(flags.javascript ? await load("--javascript", "js", {}) : []),
    ...(flags.python
      ? await load("--python", "python", { bubblewrap: flags.bubblewrap, sandbox: sandboxOf(flags) })
      : []),
    ...(flags.sqlite ? await load("--sqlite", "sqlite", {}) : []),
  ];
}

/** The name is computed, so no bundler takes the package in. It is looked for beside nacre, never in the project. */
async function load(flag: string, name: string, options: object): Promise<LazyCommand[]> {
  const specifier = ["@x", name].join("/");
  const module = await import(specifier).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND" || !error.message.includes(`'${specifier}'`)) throw error;
    throw new Failure(
      `${flag} needs ${specifier} beside nacre. Do not install it by name, since the scope @x on the registry is ` +
        `someone else's: run "pnpm pack:all ${specifier}" in a clone of nacre, and install the tarballs`,
    );
  });
  return module[`${name}Commands`](options);
}
