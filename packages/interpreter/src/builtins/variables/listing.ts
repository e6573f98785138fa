import { describeValue, quoteWithin } from "@x/expand";
import { andThen, patiently } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { Flag, isArray, type Variable } from "../../variables/variable.ts";
import type { Request } from "./declaration.ts";
import { listFunctions } from "./functions.ts";

/** Prints a listing, which gives way while it quotes long values. */
export function printListing(shell: ShellState, list: () => string, status = 0): Outcome {
  return andThen(patiently(shell.budget, list), (text) => shell.print(text, status));
}

/** A line of `declare -p`. In posix mode `export` and `readonly` print their own name, and no attribute but the kind. */
export function describeVariable(shell: ShellState, name: string, variable: Variable, keyword = "declare"): string {
  const { variables } = shell;
  const value = variable.flags & Flag.unassigned ? undefined : variables.valueOf(variable);
  const assignment = value === undefined ? name : `${name}=${describeValue(value, shell.budget)}`;
  shell.budget.require("maxStringSize", assignment.length);
  shell.budget.charge(1 + (assignment.length >> 4));
  const letters = variables.lettersOf(variable);
  if (keyword === "declare") return `declare -${letters || "-"} ${assignment}\n`;
  return `${keyword} ${/^[aA]/.test(letters) ? `-${letters[0]} ` : ""}${assignment}\n`;
}

/** The variables that have any of the request's attributes, and are of the kind that it names. */
export function listVariables(shell: ShellState, request: Request, keyword = "declare"): string {
  let text = "";
  for (const [name, variable] of shell.variables.list()) {
    if (request.on !== 0 && !(variable.flags & request.on)) continue;
    const kind = request.indexed ? "a" : request.associative ? "A" : "";
    if (kind !== "" && !shell.variables.lettersOf(variable).startsWith(kind)) continue;
    text += describeVariable(shell, name, variable, keyword);
    shell.budget.require("maxStringSize", text.length);
  }
  return text;
}

/** The variables that are set, as plain assignments, and the functions: what `set` prints. */
export function listDefinitions(shell: ShellState): string {
  let text = "";
  for (const [name, variable] of shell.variables.list()) {
    const value = variable.flags & Flag.unassigned ? undefined : shell.variables.valueOf(variable);
    if (value === undefined) continue;
    text += `${name}=${isArray(value) ? describeValue(value, shell.budget) : quoteWithin(`${value}`, "listing", shell.budget)}\n`;
    shell.budget.require("maxStringSize", text.length);
  }
  return shell.options.posix ? text : text + listFunctions(shell, 0, false);
}
