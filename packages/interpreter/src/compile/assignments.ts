import { compileAssignmentValue, compileSubscript, ExpansionError, type Key, type Scalar } from "@x/expand";
import { andThen, type Eventually } from "@x/kernel";
import type { ArrayLiteral, Assignment, Word } from "@x/parser";
import { quoteForTrace, traceLine } from "../run/xtrace.ts";
import type { ShellState } from "../shell/state.ts";
import { type ArrayItem, assignArray, compileArrayLiteral, isAssociative } from "../variables/assign.ts";
import { Flag } from "../variables/variable.ts";

export type Assign = (shell: ShellState) => Eventually<void>;

/** The text up to and including the `=`. */
export function leftSide({ name, subscript, append }: Assignment): string {
  return `${name}${subscript ? `[${subscript.text}]` : ""}${append ? "+=" : "="}`;
}

export function arrayText({ elements }: ArrayLiteral): string {
  const texts = elements.map(({ subscript, append, value }) =>
    subscript ? `[${subscript.text}]${append ? "+" : ""}=${value.text}` : value.text,
  );
  return `(${texts.join(" ")})`;
}

/** Runs assignments from left to right. */
export function inOrder(assignments: readonly Assign[]): Assign {
  const from = (shell: ShellState, first: number): Eventually<void> => {
    for (let index = first; index < assignments.length; index++) {
      const pending = assignments[index]!(shell);
      if (pending) return andThen(pending, () => from(shell, index + 1));
    }
  };
  return assignments.length === 1 ? assignments[0]! : (shell) => from(shell, 0);
}

/** An assignment that stands alone. */
export function compileAssignment(node: Assignment): Assign {
  const { name, subscript, append, value } = node;
  if (value.type === "ArrayLiteral") return compileArrayAssignment(node, value);
  if (!subscript) return assigning(node, value, (text, shell) => shell.variables.set(name, text, append));
  const expandKey = compileSubscript(subscript);
  const store = (key: Key, shell: ShellState, text: Scalar): void =>
    shell.variables.setElement(name, key, text, append);
  return assigning(node, value, (text, shell) => andThen(expandKey(shell, name), store, shell, text));
}

function assigning(
  node: Assignment,
  word: Word,
  store: (value: Scalar, shell: ShellState) => Eventually<void>,
): Assign {
  const expand = compileAssignmentValue(word);
  const traceAndStore = (value: Scalar, shell: ShellState): Eventually<void> =>
    andThen(traceLine(shell, leftSide(node) + (value === "" ? "" : quoteForTrace(`${value}`))), () =>
      store(value, shell),
    );
  return (shell) => andThen(expand(shell), shell.options.xtrace ? traceAndStore : store, shell);
}

function compileArrayAssignment(node: Assignment, literal: ArrayLiteral): Assign {
  const { name, subscript, append } = node;
  const expand = compileArrayLiteral(literal);
  const store = (items: readonly ArrayItem[], shell: ShellState): Eventually<void> =>
    assignArray(shell, name, items, append);
  const assign: Assign = (shell) => {
    if (subscript) throw new ExpansionError(`${name}[${subscript.text}]: cannot assign list to array member`);
    return andThen(expand(shell, isAssociative(shell, name)), store, shell);
  };
  return (shell) =>
    shell.options.xtrace
      ? andThen(traceLine(shell, leftSide(node) + arrayText(literal)), () => assign(shell))
      : assign(shell);
}

/** An assignment before a command: it goes into the innermost scope, exported. One that fails is only reported. */
export function compileTemporaryAssignment(node: Assignment): Assign {
  const { name, subscript, append, value } = node;
  const store = (text: Scalar, shell: ShellState): void => {
    const { variables } = shell;
    const target = variables.resolve(name);
    const flags = target.variable?.flags ?? 0;
    if (subscript) shell.warn(`\`${name}[${subscript.text}]': not a valid identifier`);
    else if (flags & Flag.readonly && shell.options.posix)
      throw new ExpansionError(`${name}: readonly variable`, "shell");
    else if (flags & Flag.readonly) shell.warn(`${name}: readonly variable`);
    else
      variables.replace(
        target.name,
        variables.bindings.depth,
        append ? variables.convert(flags, text, variables.get(name)) : text,
        Flag.exported,
      );
  };
  return value.type === "Word" ? assigning(node, value, store) : (shell) => store(arrayText(value), shell);
}
