import { attempt, call, decodeInTurns, isLong, joinPath, SystemError, type Task, toTask } from "@x/kernel";
import { findProgram, runProgram } from "../run/dispatch.ts";
import { environmentFor } from "../run/environment.ts";
import { runText } from "../run/source.ts";
import { returned } from "../run/trap-handlers.ts";
import { Jump } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { type Builtin, parseArguments, parseInteger, usageError } from "./builtin.ts";

const evaluate: Builtin = {
  name: "eval",
  usage: "eval [arg ...]",
  special: true,
  *run(shell, args) {
    const parsed = parseArguments(shell, evaluate, "", args);
    if (typeof parsed === "number") return parsed;
    const { site } = shell.process;
    shell.traceDepth++;
    try {
      return yield* call(runText(shell, parsed.operands.join(" "), { label: "eval", firstLine: shell.line }));
    } finally {
      shell.traceDepth--;
      shell.process.site = site;
    }
  },
};

function sourcing(name: string): Builtin {
  const builtin: Builtin = {
    name,
    usage: `${name} filename [arguments]`,
    special: true,
    *run(shell, args) {
      const parsed = parseArguments(shell, builtin, "", args);
      if (typeof parsed === "number") return parsed;
      const [file, ...rest] = parsed.operands;
      if (file === undefined) return usageError(shell, builtin, "filename argument required");
      const path = yield* findSourced(shell, file);
      // POSIX does not fall back on the working directory.
      if (shell.options.posix && shell.options.sourcepath && !path.includes("/")) {
        shell.status = shell.fail(`${name}: ${file}: file not found`);
        return shell.specialErrorsAreFatal ? Jump.exit : 1;
      }
      const bytes = yield* attempt(shell.files.readFile(path));
      if (!(bytes instanceof SystemError))
        return yield* runSourced(shell, path, yield* toTask(decodeInTurns(bytes)), rest);
      shell.status = shell.fail(
        bytes.code === "EISDIR" ? `${name}: ${path}: is a directory` : `${path}: ${bytes.message}`,
      );
      return shell.specialErrorsAreFatal ? Jump.exit : 1;
    },
  };
  return builtin;
}

/** A bare name is looked for in `PATH` first, and need not be executable. */
export function* findSourced(shell: ShellState, file: string): Task<string> {
  if (isLong(file) || file.includes("/") || !shell.options.sourcepath) return file;
  for (const directory of (shell.variables.text("PATH") ?? "").split(":")) {
    const candidate = joinPath(directory || ".", file);
    if ((yield* shell.files.probe(candidate))?.type === "file") return candidate;
  }
  return file;
}

export function* runSourced(shell: ShellState, path: string, text: string, args: readonly string[]): Task<number> {
  const { frame, positional, positionalSets, process, traps } = shell;
  const { site } = process;
  const debugTrap = shell.options.functrace ? undefined : traps.actions.get("DEBUG");
  if (debugTrap !== undefined) traps.set("DEBUG", undefined);
  shell.frame = {
    name: "source",
    source: path,
    callLine: shell.line,
    args,
    debugged: shell.options.extdebug,
    caller: frame,
  };
  if (args.length > 0) shell.positional = args;
  shell.sourceDepth++;
  shell.traceDepth++;
  let result: number;
  try {
    result = yield* call(runText(shell, text.replaceAll("\0", "")));
  } finally {
    shell.traceDepth--;
    shell.sourceDepth--;
    // Outside a function, what the file itself has done with `set --` stays.
    if (args.length > 0 && shell.positionalSets === positionalSets) shell.positional = positional;
    shell.frame = frame;
    process.site = site;
    if (debugTrap !== undefined && !traps.actions.has("DEBUG")) traps.set("DEBUG", debugTrap);
  }
  return yield* toTask(returned(shell, result));
}

const exec: Builtin = {
  name: "exec",
  usage: "exec [-cl] [-a name] [command [argument ...]] [redirection ...]",
  special: true,
  *run(shell, args) {
    const parsed = parseArguments(shell, exec, "cla:", args);
    if (typeof parsed === "number") return parsed;
    const { options } = parsed;
    const [name, ...rest] = parsed.operands;
    if (name === undefined) return 0;
    const file = yield* findProgram(shell, name);
    if (file === undefined || !(yield* shell.files.access(file, "execute"))) {
      shell.status =
        file === undefined
          ? shell.fail(`exec: ${name}: not found`, 127)
          : yield* toTask(runProgram(shell, [name], { file }));
      return shell.options.execfail && shell.process.pid === shell.pid ? shell.status : Jump.exit;
    }
    const env = options.has("c") ? new Map() : environmentFor(shell, file, shell.process.pid === shell.pid);
    const argv = [`${options.has("l") ? "-" : ""}${options.get("a") ?? name}`, ...rest];
    shell.traps.set("EXIT", undefined);
    shell.status = yield* toTask(runProgram(shell, argv, { file, env, replace: true }));
    return Jump.exit;
  },
};

const caller: Builtin = {
  name: "caller",
  usage: "caller [expr]",
  run(shell, args) {
    const parsed = parseArguments(shell, caller, "", args);
    if (typeof parsed === "number") return parsed;
    let { frame } = shell;
    const [text] = parsed.operands;
    if (!frame) return 1;
    if (text === undefined) return shell.print(`${frame.callLine} ${frame.caller?.source ?? "NULL"}\n`);
    const depth = parseInteger(text);
    if (depth === undefined) return usageError(shell, caller, `${text}: invalid number`);
    for (let level = 0; frame && level < depth; level++) frame = frame.caller;
    return frame?.caller ? shell.print(`${frame.callLine} ${frame.caller.name} ${frame.caller.source}\n`) : 1;
  },
};

export const evaluationBuiltins: readonly Builtin[] = [evaluate, sourcing("source"), sourcing("."), exec, caller];
