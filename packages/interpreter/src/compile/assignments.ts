import {
  compileAssignmentValue,
  compileSubscript,
  ExpansionError,
  type Key,
  quoteIfNeeded,
  type Scalar,
} from "@x/expand";
import { andThen, type Eventually, isTask } from "@x/kernel";
import type { ArrayLiteral, Assignment, Word } from "@x/parser";
import { traceLine } from "../run/xtrace.ts";
import type { Shell } from "../shell/shell.ts";
import { assignArray, compileArrayLiteral, isAssociative } from "../variables/assign.ts";
import { Flag } from "../variables/variable.ts";

export type Assign = (shell: Shell) => Eventually<void>;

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
  const from = (shell: Shell, first: number): Eventually<void> => {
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
  if (!subscript) return withValue(node, value, (shell, text) => shell.variables.set(name, text, append));
  const expandKey = compileSubscript(subscript);
  return withValue(node, value, (shell, text) => {
    const key = expandKey(shell, name);
    if (!isTask(key)) return shell.variables.setElement(name, key, text, append);
    return andThen(key, (ready: Key) => shell.variables.setElement(name, ready, text, append));
  });
}

function withValue(node: Assignment, word: Word, store: (shell: Shell, value: Scalar) => Eventually<void>): Assign {
  const expand = compileAssignmentValue(word);
  const traceAndStore = (shell: Shell, value: Scalar): Eventually<void> => {
    if (!shell.options.xtrace) return store(shell, value);
    return andThen(traceLine(shell, leftSide(node) + (value === "" ? "" : quoteIfNeeded(`${value}`))), () =>
      store(shell, value),
    );
  };
  return (shell) => {
    const value = expand(shell);
    return typeof value === "object"
      ? andThen(value, (ready) => traceAndStore(shell, ready))
      : traceAndStore(shell, value);
  };
}

function compileArrayAssignment(node: Assignment, literal: ArrayLiteral): Assign {
  const { name, subscript, append } = node;
  const expand = compileArrayLiteral(literal);
  const assign: Assign = (shell) => {
    if (subscript) throw new ExpansionError(`${name}[${subscript.text}]: cannot assign list to array member`);
    const items = expand(shell, isAssociative(shell, name));
    return isTask(items)
      ? andThen(items, (ready) => assignArray(shell, name, ready, append))
      : assignArray(shell, name, items, append);
  };
  return (shell) =>
    shell.options.xtrace
      ? andThen(traceLine(shell, leftSide(node) + arrayText(literal)), () => assign(shell))
      : assign(shell);
}

/** An assignment before a command: it goes into the innermost scope, exported. One that fails is only reported. */
export function compileTemporaryAssignment(node: Assignment): Assign {
  const { name, subscript, append, value } = node;
  const store = (shell: Shell, text: Scalar): void => {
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
  return value.type === "Word" ? withValue(node, value, store) : (shell) => store(shell, arrayText(value));
}
