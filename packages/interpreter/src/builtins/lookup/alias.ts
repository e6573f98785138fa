import { quoteWithin } from "@x/expand";
import { toTask } from "@x/kernel";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, parseArguments, usageError } from "../builtin.ts";
import { printListing } from "../variables/listing.ts";

const notInName = /[ \t\n;&|<>()'"\\`$/]/;

export const alias: Builtin = {
  name: "alias",
  usage: "alias [-p] [name[=value] ... ]",
  *run(shell, args) {
    const parsed = parseArguments(shell, alias, "p", args);
    if (typeof parsed === "number") return parsed;
    const reusable = parsed.options.has("p") || !shell.options.posix;
    if (parsed.operands.length === 0 || parsed.options.has("p")) {
      // With no alias to list, bash does not look at its operands.
      if (shell.aliases.size === 0) return 0;
      const sorted = [...shell.aliases.entries()].sort(([a], [b]) => (a < b ? -1 : 1));
      yield* toTask(
        printListing(shell, () => sorted.map(([name, value]) => definition(shell, name, value, reusable)).join("")),
      );
    }
    let status = 0;
    for (const operand of parsed.operands) {
      const equals = operand.indexOf("=");
      const value = shell.aliases.get(operand);
      if (equals > 0) status = define(shell, operand.slice(0, equals), operand.slice(equals + 1)) || status;
      else if (value === undefined) status = shell.fail(`alias: ${operand}: not found`);
      else yield* toTask(printListing(shell, () => definition(shell, operand, value, reusable)));
    }
    return status;
  },
};

export const unalias: Builtin = {
  name: "unalias",
  usage: "unalias [-a] name [name ...]",
  run(shell, args) {
    const parsed = parseArguments(shell, unalias, "a", args);
    if (typeof parsed === "number") return parsed;
    if (parsed.options.has("a")) {
      shell.aliases.clear();
      return 0;
    }
    if (parsed.operands.length === 0) return usageError(shell, unalias);
    let status = 0;
    for (const name of parsed.operands) {
      if (!shell.aliases.delete(name)) status = shell.fail(`unalias: ${name}: not found`);
    }
    return status;
  },
};

function define(shell: ShellState, name: string, value: string): number {
  if (notInName.test(name)) return shell.fail(`alias: \`${name}': invalid alias name`);
  shell.aliases.set(name, value);
  return 0;
}

function definition({ budget }: ShellState, name: string, value: string, reusable: boolean): string {
  const command = name.startsWith("-") ? "alias -- " : "alias ";
  return `${reusable ? command : ""}${name}=${quoteWithin(value, "alias", budget)}\n`;
}
