import type { Environment, Process, Task } from "@x/kernel";
import { isName, ParseError, parse } from "@x/parser";
import { allBuiltins } from "../builtins/table.ts";
import { compileOnUse } from "../compile/statements.ts";
import { Flag } from "../variables/variable.ts";
import { interactiveOptions, type OptionName, setOptionNames, shoptNames } from "./options.ts";
import { ShellState } from "./state.ts";

/** What a shell sets for itself, whatever its environment says. */
const notImported = new Set(["IFS", "OPTIND", "OPTERR", "BASH", "BASH_VERSION", "_"]);

/** Whether a new shell takes this variable's value, as it is, from its environment. */
export function isImported(name: string): boolean {
  return !notImported.has(name) && name !== "PWD" && name !== "SHLVL";
}

/** Makes the shell of a new process, from its environment. */
export function* startShell(process: Process): Task<ShellState> {
  const shell = new ShellState(process, allBuiltins());
  const { variables } = shell;
  importEnvironment(shell, process.env);
  const { shownIds } = process.user;
  if (shownIds) for (const name of ["UID", "EUID"]) variables.replace(name, 0, shownIds.user);
  const claimed = process.env.get("PWD");
  if (claimed?.startsWith("/") && claimed !== process.cwd && (yield* leadsTo(process, claimed)))
    shell.directory = claimed;
  variables.replace("PWD", 0, shell.directory, Flag.exported);
  const previous = process.env.get("OLDPWD");
  if (previous !== undefined && (yield* process.files.probe(previous))?.type !== "directory") variables.unset("OLDPWD");
  variables.changeFlags("OLDPWD", 0, Flag.exported);
  variables.replace(
    "SHLVL",
    0,
    Math.max(0, (Number.parseInt(process.env.get("SHLVL") ?? "", 10) || 0) + 1),
    Flag.exported,
  );
  for (const [signal, action] of process.dispositions) if (action === "ignore") shell.traps.set(signal, "");
  shell.traps.ignoredOnEntry = [...shell.traps.actions.keys()];
  shell.lastArgument = process.env.get("_") ?? shell.lastArgument;
  return shell;
}

function* leadsTo(process: Process, path: string): Task<boolean> {
  return (yield* process.files.probe(path)) !== undefined && (yield* process.files.realPath(path)) === process.cwd;
}

function importEnvironment(shell: ShellState, env: Environment): void {
  const { variables } = shell;
  for (const [name, value] of env) {
    if (name.startsWith("BASH_FUNC_") && name.endsWith("%%")) importFunction(shell, name.slice(10, -2), value);
    else if (name === "SHELLOPTS") importOptions(shell, name, value, setOptionNames);
    else if (name === "BASHOPTS") importOptions(shell, name, value, shoptNames);
    else if (!isName(name)) shell.foreignEnvironment = new Map(shell.foreignEnvironment).set(name, value);
    else {
      const existing = variables.bindings.find(name);
      const own = notImported.has(name) || existing?.computed || (existing?.flags ?? 0) & Flag.readonly;
      if (!own) variables.replace(name, 0, value, Flag.exported);
    }
  }
}

function importOptions(shell: ShellState, variable: string, value: string, known: readonly OptionName[]): void {
  const names = value.split(":");
  for (const name of known) if (names.includes(name)) shell.setOption(name, true);
  shell.variables.changeFlags(variable, 0, Flag.exported);
}

/** Takes the text only if it is one function's definition and nothing more. */
function importFunction(shell: ShellState, name: string, text: string): void {
  try {
    const [definition, ...more] = parse(`${name} ${text}`, { limits: shell.budget.limits }).body;
    if (definition?.type !== "FunctionDefinition" || definition.name !== name || more.length > 0) return;
    const body = compileOnUse(definition.body);
    shell.functions.set(name, {
      definition,
      body,
      source: "environment",
      exported: true,
      readonly: false,
      traced: false,
    });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    shell.writeAside(2, `${shell.name}: error importing function definition for \`${name}'\n`);
  }
}

/** Gives programs nothing that the shell adds of its own accord. */
export function makeBare(shell: ShellState, env: Environment): void {
  shell.bare = true;
  for (const name of ["PWD", "OLDPWD", "SHLVL"])
    if (!env.has(name)) shell.variables.changeFlags(name, 0, 0, Flag.exported);
}

export function makeInteractive(shell: ShellState): void {
  shell.interactive = true;
  shell.changeOptions(interactiveOptions);
}
