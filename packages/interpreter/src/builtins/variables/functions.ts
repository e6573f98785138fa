import { compareText } from "@x/kernel";
import { printFunction } from "@x/parser";
import type { ShellFunction, ShellState } from "../../shell/state.ts";
import { Flag } from "../../variables/variable.ts";
import type { Request } from "./declaration.ts";

/** The attributes that functions can have. */
export const functionFlags = Flag.readonly | Flag.traced | Flag.exported;

function flagsOf({ readonly, traced, exported }: ShellFunction): number {
  return (readonly ? Flag.readonly : 0) | (traced ? Flag.traced : 0) | (exported ? Flag.exported : 0);
}

/** A function's definition, unless `nameOnly`, and a `declare` line where that says something. */
export function describeFunction(name: string, found: ShellFunction, nameOnly: boolean): string {
  const letters = `${found.readonly ? "r" : ""}${found.traced ? "t" : ""}${found.exported ? "x" : ""}`;
  const declaration = `declare -f${letters} ${name}\n`;
  return nameOnly ? declaration : `${printFunction(found.definition)}\n${letters === "" ? "" : declaration}`;
}

/** The functions that have any of these flags, or all of them for none. */
export function listFunctions(shell: ShellState, flags: number, nameOnly: boolean): string {
  return [...shell.functions.entries()]
    .filter(([, found]) => flags === 0 || flagsOf(found) & flags)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, found]) => describeFunction(name, found, nameOnly))
    .join("");
}

export function markFunction(
  shell: ShellState,
  { builtin, on, off }: Request,
  name: string,
  found: ShellFunction,
): number {
  if (found.readonly && off & Flag.readonly) return shell.fail(`${builtin}: ${name}: readonly function`);
  const flags = (flagsOf(found) | on) & ~off;
  shell.functions.set(name, {
    ...found,
    readonly: (flags & Flag.readonly) !== 0,
    traced: (flags & Flag.traced) !== 0,
    exported: (flags & Flag.exported) !== 0,
  });
  shell.variables.forgetEnvironment();
  return 0;
}
