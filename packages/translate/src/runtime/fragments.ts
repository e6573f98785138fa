import { quoteForReuse } from "@x/expand";
import { compileStatement, type ShellState, type Step, withStep } from "@x/interpreter/internal";
import { type Group, isReservedWord, ParseError, parse, type Statement } from "@x/parser";
import { withLeastSyntax } from "../least-syntax.ts";
import type { Argument } from "./module.ts";

/** What has been made from each piece of bash in a module, so that a loop parses and compiles it once. */
export class Fragments {
  readonly #made = new Map<number, Map<string, unknown>>();

  /** A given text on a given line must always be made into the same thing. */
  once<Node extends Statement, Made>(shell: ShellState, text: string, line: number, make: (node: Node) => Made): Made {
    let onLine = this.#made.get(line);
    if (!onLine) {
      onLine = new Map();
      this.#made.set(line, onLine);
    }
    if (!onLine.has(text)) onLine.set(text, make(parseStatement(shell, text, line) as Node));
    return onLine.get(text) as Made;
  }
}

export function parseStatement({ budget }: ShellState, text: string, firstLine: number): Statement {
  try {
    return withLeastSyntax((options) => parse(text, { ...options, firstLine, limits: budget.limits })).body[0]!;
  } catch (error) {
    if (error instanceof ParseError && error.limit) budget.exceed(error.limit);
    throw error;
  }
}

/** A command that stands for native code in a tree. */
export function standIn(step: Step, line: number): Group {
  return withStep({ type: "Group", start: 0, end: 0, line, body: [], redirections: [] }, step);
}

/** Quoting can spread a call over lines, so its own is set here. */
export function compileAt(node: Statement, line: number): Step {
  return compileStatement(node.type === "SimpleCommand" ? { ...node, line } : node);
}

/** The word that gives an argument. Variables stay variables, so that a permit's predicates see them as such. */
export function wordFor(argument: Argument): string {
  if (typeof argument === "string") {
    return /^[\w./:,+%@-]+$/.test(argument) && !isReservedWord(argument) ? argument : quoteForReuse(argument);
  }
  const pieces = "variable" in argument ? [argument] : argument;
  const inside = pieces.map((piece) =>
    typeof piece === "string" ? piece.replace(/[$`"\\]/g, "\\$&") : `\${${piece.variable}}`,
  );
  return `"${inside.join("")}"`;
}
