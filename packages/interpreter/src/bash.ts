import { attempt, type Command, decode, type Process, SystemError, type Task } from "@x/kernel";
import { type BashArguments, parseBashArguments } from "./bash-arguments.ts";
import { findSourced, runSourced } from "./builtins/evaluate.ts";
import { InputSource } from "./run/input-source.ts";
import { runCommands, runText } from "./run/source.ts";
import { runToEnd } from "./run/subshell.ts";
import { makeInteractive, startShell } from "./shell/start.ts";
import type { ShellState } from "./shell/state.ts";
import { bashVersion, machineType } from "./variables/special.ts";

const version = `GNU bash, version ${bashVersion} (${machineType}), as nacre implements it\n`;
const usage =
  "Usage: bash [-abefhkmnptuvxBCEHPT] [-o option] [-O shopt] [-c command [name] | -s | file] [argument ...]\n";

function* runShell(process: Process, posix: boolean): Task<number> {
  const [name = "bash", ...args] = process.argv;
  const invocation = parseBashArguments(args);
  if (typeof invocation === "string") {
    yield* process.stderr.write(`${name}: ${invocation}\n`);
    return 2;
  }
  if (invocation.request) {
    yield* process.stdout.write(invocation.request === "help" ? version + usage : version);
    return 0;
  }
  const shell = yield* startShell(process);
  shell.name = name;
  shell.input = invocation.input;
  if (invocation.interactive) makeInteractive(shell);
  if (posix || shell.options.posix) shell.setOption("posix", true);
  for (const [option, on] of invocation.options) shell.setOption(option, on);
  return yield* runToEnd(shell, () => runInput(shell, invocation));
}

function* runInput(shell: ShellState, { input, operands }: BashArguments): Task<number> {
  const [first = "", ...rest] = operands;
  shell.positional = input === "s" ? operands : input === "c" ? rest.slice(1) : rest;
  if (input === "c") shell.name = rest[0] ?? shell.name;
  shell.invocation = { text: input === "c" ? first : undefined, args: shell.positional };
  const startUp = yield* runStartUpFile(shell);
  if (startUp < 0) return startUp;
  if (input === "s") return yield* runCommands(shell, new InputSource(shell));
  if (input === "") return yield* runFile(shell, first);

  return yield* runText(shell, first, { label: "-c", final: true });
}

function* runStartUpFile(shell: ShellState): Task<number> {
  const path = shell.options.posix ? undefined : shell.variables.text("BASH_ENV");
  const bytes = path ? yield* attempt(shell.files.readFile(path)) : undefined;
  return bytes instanceof Uint8Array ? yield* runSourced(shell, path!, decode(bytes), []) : 0;
}

function* runFile(shell: ShellState, file: string): Task<number> {
  const path = (yield* shell.files.probe(file)) ? file : yield* findSourced(shell, file);
  const bytes = yield* attempt(shell.files.readFile(path));
  const text = bytes instanceof SystemError ? "" : decode(bytes);
  if (bytes instanceof SystemError || /^[^\n]{0,80}\0/.test(text)) {
    const failure = bytes instanceof SystemError ? bytes : new SystemError("ENOEXEC", "cannot execute binary file");
    shell.writeAside(2, `${shell.name}: ${file}: ${failure.message}\n`);
    shell.status = failure.code === "ENOENT" ? 127 : 126;
    return shell.status;
  }
  shell.name = file;
  shell.frame = { name: "main", source: path, callLine: 0, args: shell.positional, caller: undefined };
  return yield* runText(shell, text.replaceAll("\0", ""));
}

/** `bash` and `sh` as commands, for scripts that start other scripts. `sh` is bash in posix mode. */
export const shellCommands: readonly Command[] = [
  { name: "bash", summary: "run a bash script", run: (process) => runShell(process, false) },
  { name: "sh", summary: "run a script in posix mode", run: (process) => runShell(process, true) },
];
