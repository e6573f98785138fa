import { quoteIfNeeded } from "@x/expand";
import { findExecutable, type Task, toTask } from "@x/kernel";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { inHashOrder } from "../../variables/arrays.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { isProgram, recall } from "./meanings.ts";

/** The size of bash's table, which decides the order of a listing. */
const buckets = 256;

export const hash: Builtin = {
  name: "hash",
  usage: "hash [-lr] [-p pathname] [-dt] [name ...]",
  *run(shell, args) {
    if (!shell.options.hashall) return shell.fail("hash: hashing disabled");
    const parsed = parseArguments(shell, hash, "dlp:rt", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (operands.length === 0) {
      const needsNames = ["d", "t"].find((letter) => options.has(letter));
      if (needsNames) return shell.fail(`hash: -${needsNames}: option requires an argument`);
      if (!options.has("r")) return yield* toTask(list(shell, options.has("l")));
    }
    if (options.has("r")) shell.hashed.clear();
    if (options.has("t")) return yield* show(shell, operands, options.has("l"));
    let status = 0;
    for (const name of operands) {
      if (!name.includes("/")) status = (yield* change(shell, name, options)) || status;
    }
    return status;
  },
};

function list(shell: ShellState, reusable: boolean): Outcome {
  if (shell.hashed.size === 0) return reusable || shell.options.posix ? 0 : shell.print("hash: hash table empty\n");
  const lines = inHashOrder(new Map(shell.hashed.entries()).keys(), buckets).map((name) => {
    const { path, hits } = shell.hashed.get(name)!;
    if (reusable) return `builtin hash -p ${quoteIfNeeded(path)} ${quoteIfNeeded(name)}\n`;
    return `${String(hits).padStart(4)}\t${path}\n`;
  });
  return shell.print((reusable ? "" : "hits\tcommand\n") + lines.join(""));
}

function* show(shell: ShellState, names: readonly string[], reusable: boolean): Task<number> {
  let status = 0;
  for (const name of names) {
    const path = yield* recall(shell, name);
    if (path === undefined) status = notFound(shell, name);
    else if (reusable) yield* toTask(shell.print(`builtin hash -p ${path} ${name}\n`));
    else yield* toTask(shell.print(names.length > 1 ? `${name}\t${path}\n` : `${path}\n`));
  }
  return status;
}

function* change(shell: ShellState, name: string, options: ReadonlyMap<string, string>): Task<number> {
  const given = options.get("p");
  if (given !== undefined) {
    if ((yield* shell.files.probe(given))?.type === "directory") return shell.fail(`hash: ${given}: Is a directory`);
    shell.hashed.set(name, { path: given, hits: 0 });
    return 0;
  }
  if (options.has("d")) return shell.hashed.delete(name) ? 0 : notFound(shell, name);
  if (shell.functions.get(name) || shell.builtins.has(name)) return 0;
  shell.hashed.delete(name);
  const path = yield* findExecutable(shell.process, name, shell.variables.text("PATH") ?? "");
  if (path === undefined || !(yield* isProgram(shell, path))) return notFound(shell, name);
  shell.hashed.set(name, { path, hits: 0 });
  return 0;
}

function notFound(shell: ShellState, name: string): number {
  return shell.fail(`hash: ${name}: not found`);
}
