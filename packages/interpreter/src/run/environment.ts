import type { Environment } from "@x/kernel";
import { printFunction } from "@x/parser";
import type { ShellState } from "../shell/state.ts";

/** The environments that have been made from each set of exported variables, by the program that got them. */
const made = new WeakMap<Environment, Map<string, Environment>>();
const maxMade = 16;

/** The exported variables and functions, and `_`. A program that takes the shell's place is no deeper in `SHLVL`. */
export function environmentFor(shell: ShellState, file: string, inPlace = false): Environment {
  const exported = shell.variables.environment();
  let known = made.get(exported);
  if (!known || known.size === maxMade) {
    known = new Map();
    made.set(exported, known);
  }
  const env = known.get(file) ?? complete(exported, shell, file);
  known.set(file, env);
  const level = inPlace ? env.get("SHLVL") : undefined;
  return level === undefined ? env : new Map(env).set("SHLVL", `${Math.max(0, Number(level) - 1) || 0}`);
}

function complete(
  variables: Environment,
  { foreignEnvironment, functions, bare }: ShellState,
  file: string,
): Environment {
  const env = new Map<string, string>();
  const add = (value: string, name: string): unknown => env.set(name, value);
  variables.forEach(add);
  foreignEnvironment?.forEach(add);
  for (const [name, { exported, definition }] of functions.entries()) {
    if (exported) env.set(`BASH_FUNC_${name}%%`, `() ${printFunction(definition).replace(/^.*\n/, "")}`);
  }
  return bare ? env : env.set("_", file);
}
