import { toTask } from "@x/kernel";
import { type Builtin, parseArguments } from "../builtin.ts";
import { describe, findMeanings } from "./meanings.ts";

export const type: Builtin = {
  name: "type",
  usage: "type [-afptP] name [name ...]",
  *run(shell, args) {
    const parsed = parseArguments(shell, type, "afptP", shortenOptions(args));
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    const form = [...options.keys()].findLast((letter) => "ptP".includes(letter));
    const search = { all: options.has("a"), filesOnly: options.has("P"), skipFunctions: options.has("f") };
    let status = 0;
    for (const name of operands) {
      const meanings = yield* findMeanings(shell, name, search);
      if (meanings.length === 0) status = form ? 1 : shell.fail(`type: ${name}: not found`);
      for (const meaning of meanings) {
        if (!form) yield* toTask(shell.print(`${describe(shell, name, meaning)}\n`));
        else if (form === "t") yield* toTask(shell.print(`${meaning.kind}\n`));
        else if (meaning.kind === "file") yield* toTask(shell.print(`${meaning.path}\n`));
      }
    }
    return status;
  },
};

/** Bash still takes `-type`, `-path` and `-all`, with one dash or two. */
function shortenOptions(args: readonly string[]): string[] {
  const firstOperand = args.findIndex((arg) => !arg.startsWith("-"));
  return args.map((arg, index) => {
    const isLong = (firstOperand < 0 || index < firstOperand) && /^--?(?:type|path|all)$/.test(arg);
    return isLong ? `-${arg.replaceAll("-", "").charAt(0)}` : arg;
  });
}
