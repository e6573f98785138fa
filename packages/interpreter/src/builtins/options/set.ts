import { optionLetters } from "../../shell/options.ts";
import type { ShellState } from "../../shell/state.ts";
import { type Builtin, misused, usageError } from "../builtin.ts";
import { listDefinitions, printListing } from "../variables/listing.ts";
import { describeOption, findOption, setFamily, switchOption } from "./switches.ts";

export const set: Builtin = {
  name: "set",
  usage: "set [-abefhkmnptuvxBCEHPT] [-o option-name] [--] [-] [arg ...]",
  special: true,
  run(shell, args) {
    if (args.length === 0) return printListing(shell, () => listDefinitions(shell));
    if (args[0] === "--help") return shell.print(`set: ${set.usage}\n`, 2);
    const { changes, operands } = readArguments(args);
    const unknown = changes.find(({ letter }) => !"or".includes(letter) && !optionLetters.has(letter));
    if (unknown) return usageError(shell, set, `${unknown.on ? "-" : "+"}${unknown.letter}: invalid option`);

    let listing = "";
    for (const { letter, on, name } of changes) {
      if (letter === "r") {
        if (on) return shell.fail("set: -r: restricted mode is not supported", 2);
      } else if (letter === "o" && name === undefined) listing += listOptions(shell, !on);
      else {
        const option = optionLetters.get(letter) ?? findOption(shell, "set", setFamily, name!);
        if (!option) return misused(shell);
        switchOption(shell, option, on);
      }
    }
    if (operands) shell.positional = operands;
    if (operands && shell.functionDepth === 0) shell.positionalSets++;
    return listing === "" ? 0 : shell.print(listing);
  },
};

interface Change {
  readonly letter: string;
  readonly on: boolean;
  /** What follows an `o`, if anything does. */
  readonly name?: string;
}

/** `operands` is absent if the positional parameters are to stay. */
function readArguments(args: readonly string[]): { changes: Change[]; operands: readonly string[] | undefined } {
  const changes: Change[] = [];
  let index = 0;
  while (/^[-+]/.test(args[index] ?? "")) {
    const cluster = args[index++]!;
    if (cluster === "--") return { changes, operands: args.slice(index) };
    if (cluster === "-") {
      changes.push({ letter: "x", on: false }, { letter: "v", on: false });
      break;
    }
    for (const letter of cluster.slice(1)) {
      const named = letter === "o" && /^[^-+]/.test(args[index] ?? "");
      changes.push({ letter, on: cluster[0] === "-", name: named ? args[index++] : undefined });
    }
  }
  return { changes, operands: index < args.length ? args.slice(index) : undefined };
}

function listOptions(shell: ShellState, asCommands: boolean): string {
  return setFamily.names.map((name) => describeOption(shell, setFamily, name, asCommands)).join("");
}
