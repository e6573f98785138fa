import { type OptionName, setOptionNames, shoptNames } from "../../shell/options.ts";
import type { ShellState } from "../../shell/state.ts";

/** The options of `set -o`, or those of `shopt`. */
export interface Family {
  readonly names: readonly OptionName[];
  /** What a message calls one. */
  readonly noun: string;
  /** The command that would give an option this state. */
  command(name: OptionName, on: boolean): string;
}

export const setFamily: Family = {
  names: setOptionNames,
  noun: "option name",
  command: (name, on) => `set ${on ? "-" : "+"}o ${name}`,
};

export const shoptFamily: Family = {
  names: shoptNames,
  noun: "shell option name",
  command: (name, on) => `shopt ${on ? "-s" : "-u"} ${name}`,
};

/** Finds an option, or reports that there is none. */
export function findOption(shell: ShellState, builtin: string, family: Family, text: string): OptionName | undefined {
  const name = family.names.find((candidate) => candidate === text);
  if (!name) shell.warn(`${builtin}: ${text}: invalid ${family.noun}`);
  return name;
}

export function describeOption(shell: ShellState, family: Family, name: OptionName, asCommand: boolean): string {
  const on = shell.options[name];
  return `${asCommand ? family.command(name, on) : `${name.padEnd(15)}\t${on ? "on" : "off"}`}\n`;
}

/** Sets an option at a script's request, with the options and variables that mirror it. */
export function switchOption(shell: ShellState, name: OptionName, on: boolean): void {
  if (name === "login_shell" || name === "restricted_shell") return;
  if (name.startsWith("compat")) {
    if (!on && !shell.options[name]) return;

    shell.variables.set("BASH_COMPAT", on ? name.slice(-2) : "52");
  }
  shell.setOption(name, on);
  if (name === "interactive-comments") shell.setOption("interactive_comments", on);
  if (name === "interactive_comments") shell.setOption("interactive-comments", on);
  if (name === "ignoreeof" && on) shell.variables.set("IGNOREEOF", "10");
  if (name === "ignoreeof" && !on) shell.variables.unset("IGNOREEOF");
}
