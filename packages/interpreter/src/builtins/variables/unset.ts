import { ExpansionError } from "@x/expand";
import { andThen, type Eventually } from "@x/kernel";
import { isName, parseReference, type Statement } from "@x/parser";
import type { Outcome } from "../../shell/outcome.ts";
import type { ShellState } from "../../shell/state.ts";
import { IndexedArray } from "../../variables/arrays.ts";
import { isAssociative, type Reference, resolveReference } from "../../variables/assign.ts";
import { Flag, invalidName, isArray } from "../../variables/variable.ts";
import { type Builtin, parseArguments } from "../builtin.ts";
import { eachOperand } from "./operands.ts";

export const unset: Builtin = {
  name: "unset",
  usage: "unset [-f] [-v] [-n] [name ...]",
  special: true,
  run(shell, args) {
    const parsed = parseArguments(shell, unset, "fnv", args);
    if (typeof parsed === "number") return parsed;
    const { options, operands } = parsed;
    if (options.has("f") && options.has("v")) {
      return shell.fail("unset: cannot simultaneously unset a function and a variable");
    }
    return eachOperand(shell, operands, (text) => {
      if (options.has("f")) return unsetFunction(shell, text);
      if (options.has("n")) return unsetNameref(shell, text);
      return unsetVariable(shell, text, !options.has("v"));
    });
  },
};

function unsetFunction(shell: ShellState, name: string): number {
  if (shell.functions.get(name)?.readonly) return shell.fail(`unset: ${name}: cannot unset: readonly function`);
  shell.functions.delete(name);
  shell.variables.forgetEnvironment();
  return 0;
}

function unsetNameref(shell: ShellState, name: string): number {
  const flags = shell.variables.bindings.find(name)?.flags ?? 0;
  if (flags & (Flag.nameref | Flag.readonly)) inOwnName(() => shell.variables.unset(name, false));
  return 0;
}

function unsetVariable(shell: ShellState, text: string, orFunction: boolean): Outcome {
  if (isName(text)) {
    const existed = inOwnName(() => shell.variables.unset(text));
    return !existed && orFunction ? unsetFunction(shell, text) : 0;
  }
  const expanded = expandedElement(shell, text);
  if (expanded) {
    inOwnName(() => unsetElement(shell, expanded));
    return 0;
  }
  const name = parseReference(text)?.name;
  if (name === undefined) {
    return orFunction ? unsetFunction(shell, text) : shell.fail(`unset: ${invalidName(text)}`);
  }
  if (!shell.variables.resolve(name).variable) return 0;
  return andThen(resolveElement(shell, name, text), (reference) => {
    if (reference) inOwnName(() => unsetElement(shell, reference));
    return 0;
  });
}

/** The key in `unset map[$key]`, with the brackets unquoted, has had its one expansion, whatever is in it. */
function expandedElement(shell: ShellState, text: string): Reference | undefined {
  const name = /^(\w+)\[.+\]$/s.exec(text)?.[1];
  const command = shell.process.site?.node as Statement | undefined;
  if (name === undefined || command?.type !== "SimpleCommand" || !isAssociative(shell, name)) return undefined;
  const written = command.words.some((word) => word.type === "Word" && word.text.startsWith(`${name}[`));
  return written ? { name, key: text.slice(name.length + 1, -1) } : undefined;
}

function resolveElement(shell: ShellState, name: string, text: string): Eventually<Reference | undefined> {
  try {
    return resolveReference(shell, text);
  } catch (error) {
    const isBadSubscript = error instanceof ExpansionError && error.message === `${text}: bad array subscript`;
    throw isBadSubscript ? new ExpansionError(`unset: ${text.slice(name.length)}: bad array subscript`) : error;
  }
}

function unsetElement({ variables }: ShellState, { name, key }: Reference): void {
  if (key !== undefined) {
    variables.unsetElement(name, key);
    return;
  }
  const { variable } = variables.resolve(name);
  if (variable && variable.flags & Flag.readonly) throw new ExpansionError(`${name}: cannot unset: readonly variable`);
  if (!isArray(variables.get(name))) throw new ExpansionError(`${name}: not an array variable`);
  variables.setArray(name, new IndexedArray());
}

/** Puts `unset:` before the store's messages. */
function inOwnName<T>(change: () => T): T {
  try {
    return change();
  } catch (error) {
    const fromStore = error instanceof ExpansionError && error.aborts === "line";
    throw fromStore ? new ExpansionError(`unset: ${error.message}`, error.aborts) : error;
  }
}
