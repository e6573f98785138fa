import { attempt, normalizePath, type Process, SystemError, type Task } from "@x/kernel";
import { switchOption } from "../builtins/options/switches.ts";
import type { ScriptOptions } from "../session.ts";
import { isOptionName } from "../shell/options.ts";
import type { ShellState } from "../shell/state.ts";
import { Flag } from "../variables/variable.ts";

/** Gives a session's shell the name, the parameters and the options of its next script. */
export function announceScript(shell: ShellState, text: string, { args, set, file, name }: ScriptOptions): void {
  const { interactive } = shell;
  const given = args ?? [];
  shell.invocation = { text: file === undefined ? text : undefined, args: given };
  shell.debuggedFrom = undefined;
  shell.name = name ?? file ?? "bash";
  if (args || !interactive) shell.positional = given;
  shell.input = interactive ? "s" : file === undefined ? "c" : "";
  if (!interactive) shell.status = 0;
  shell.frame =
    file === undefined
      ? undefined
      : { name: "main", source: file, callLine: 0, args: shell.positional, caller: undefined };
  if (set) for (const [option, on] of Object.entries(set)) if (isOptionName(option)) switchOption(shell, option, on);
}

/** Applies the variables and the directory that hold for one script only. Gives the function that undoes this. */
export function* enterSurroundings(shell: ShellState, { env, cwd }: ScriptOptions): Task<() => void> {
  const { process, variables, directory } = shell;
  const physical = process.cwd;
  const temporary = new Map(env);
  if (cwd !== undefined) {
    yield* enter(process, cwd);
    shell.directory = normalizePath(cwd, directory);
    temporary.set("PWD", shell.directory).set("OLDPWD", directory);
  }
  const leave = (): void => {
    if (temporary.size > 0) variables.popScope();
    if (cwd === undefined) return;
    shell.directory = directory;
    process.cwd = physical;
  };
  if (temporary.size > 0) variables.pushScope("temporary");
  try {
    for (const [name, value] of temporary) variables.replace(name, variables.bindings.depth, value, Flag.exported);
  } catch (error) {
    leave();
    throw error;
  }
  return leave;
}

export function* enter(process: Process, directory: string): Task<void> {
  const failure = yield* attempt(process.files.changeDirectory(directory));
  if (failure) throw new SystemError(failure.code, `cannot start in ${directory}: ${failure.message}`);
}
