import type { Budget } from "@x/kernel";
import { compileRegex, PatternError, type Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import { findColumn, missingColumn } from "../selection.ts";
import type { Row } from "../table.ts";
import { functions } from "./functions.ts";
import { type Expression, parseClauses } from "./parser.ts";
import { isList, isTrue, toText, type Value } from "./values.ts";

export type Evaluate = (row: Row, index: number) => Value;

export interface Scope {
  readonly headers: Row;
  readonly budget: Budget;
  /** What `_` stands for, on the right of a `|`. */
  readonly piped?: Evaluate;
}

export function compilePattern(source: string, ignoreCase: boolean): Regex {
  try {
    return compileRegex(source, { dialect: "perl", ignoreCase });
  } catch (error) {
    throw error instanceof PatternError
      ? new Failure(`invalid regular expression /${source}/: ${error.message}`)
      : error;
  }
}

export function requireArity(name: string, given: number, [fewest, most]: readonly [number, number]): void {
  if (given < fewest) throw new Failure(`${name} needs at least ${fewest} argument(s), but has ${given}`);
  if (given > most) throw new Failure(`${name} takes at most ${most} argument(s), but has ${given}`);
}

export function compileExpression(expression: Expression, scope: Scope): Evaluate {
  switch (expression.kind) {
    case "literal":
      return () => expression.value;
    case "regex": {
      const regex = compilePattern(expression.source, expression.ignoreCase);
      return () => regex;
    }
    case "column": {
      if (expression.name === "_" && scope.piped) return scope.piped;
      const column = scope.headers.indexOf(expression.name);
      if (column < 0) throw missingColumn(scope.headers, expression.name);
      return (row) => row[column]!;
    }
    case "call": {
      if (expression.name === "|") return compilePipe(expression.args[0]!, expression.args[1]!, scope);
      const args = expression.args.map((argument) => compileExpression(argument, scope));
      return compileSpecialForm(expression.name, args, scope) ?? compileCall(expression.name, args, scope);
    }
  }
}

/** Compiles one expression in which `_` is the cell of a column. A function's bare name is applied to that. */
export function compileForCell(source: string, column: number, headers: Row, budget: Budget): Evaluate {
  const [clause, extra] = parseClauses(source, budget);
  if (extra) throw new Failure("give one expression, in which _ is the cell");
  const cell: Expression = { kind: "column", name: "_" };
  return compilePipe(cell, clause!.expression, { headers, budget, piped: (row) => row[column]! });
}

/** The names of the columns that an expression plainly reads. */
export function columnsIn(expression: Expression): string[] {
  if (expression.kind !== "call") return expression.kind === "column" ? [expression.name] : [];
  const [first] = expression.args;
  return expression.name === "col" && first?.kind === "literal"
    ? [toText(first.value)]
    : expression.args.flatMap(columnsIn);
}

/** A function's bare name on the right is applied to the left. */
function compilePipe(left: Expression, right: Expression, scope: Scope): Evaluate {
  const source = compileExpression(left, scope);
  if (right.kind === "column" && functions.has(right.name)) return compileCall(right.name, [source], scope);
  let value: Value = null;
  const next = compileExpression(right, { ...scope, piped: () => value });
  return (row, index) => {
    value = source(row, index);
    return next(row, index);
  };
}

function firstThatIs(wanted: boolean, args: readonly Evaluate[]): Evaluate {
  return (row, index) => {
    let value: Value = null;
    for (const argument of args) {
      value = argument(row, index);
      if (isTrue(value) === wanted) break;
    }
    return value;
  };
}

/** The forms that skip some of their arguments, or look at the row. */
function compileSpecialForm(name: string, args: readonly Evaluate[], { headers }: Scope): Evaluate | undefined {
  const [first, second, third] = args;
  switch (name) {
    case "&&":
    case "and":
      return firstThatIs(false, args);
    case "||":
    case "or":
    case "coalesce":
      return firstThatIs(true, args);
    case "if":
    case "unless":
      requireArity(name, args.length, [2, 3]);
      return (row, index) => (isTrue(first!(row, index)) === (name === "if") ? second : third)?.(row, index) ?? null;
    case "index":
      requireArity(name, args.length, [0, 0]);
      return (_, index) => index;
    case "col":
      requireArity(name, args.length, [1, 1]);
      return (row, index) => {
        const reference = first!(row, index);
        const named = typeof reference === "string" ? headers.indexOf(reference) : -1;
        return row[named < 0 ? findColumn(headers, toText(reference)) : named]!;
      };
    case "try":
      requireArity(name, args.length, [1, 1]);
      return (row, index) => {
        try {
          return first!(row, index);
        } catch (error) {
          if (error instanceof Failure) return null;
          throw error;
        }
      };
    default:
      return undefined;
  }
}

function sizeOf(value: Value): number {
  if (isList(value)) return value.reduce<number>((size, item) => size + sizeOf(item) + 8, 8);
  return typeof value === "string" ? value.length : 8;
}

function compileCall(name: string, args: readonly Evaluate[], { budget }: Scope): Evaluate {
  const definition = functions.get(name);
  if (!definition) {
    const names = [...functions.keys()].filter((known) => /^\w/.test(known)).sort();
    throw new Failure(
      `the function ${name} is not supported; there are and, or, if, unless, try, col, index, ${names.join(", ")}`,
    );
  }
  requireArity(name, args.length, definition.arity);
  return (row, index) => {
    const values = args.map((argument) => argument(row, index));
    const size = sizeOf(values);
    budget.require("maxStringSize", size);
    budget.charge(1 + (size >> 4));
    return definition.apply(values, budget);
  };
}
