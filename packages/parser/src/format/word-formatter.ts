import { isName, isNamePart } from "../names.ts";
import type * as Tree from "../tree.ts";
import type { Output } from "./output.ts";
import { type Piece, piecesOfParameter } from "./parameter.ts";
import { inAnsiQuotes, inApostrophes, inBackquotes } from "./quote.ts";

/** How words reach back for the commands in them. */
export interface ScriptFormatter {
  /** Writes `( … )`. */
  substitution(script: Tree.Script): void;
  /** The commands as a text of their own. */
  apart(script: Tree.Script): string;
}

/** Writes words from their parts, never from their `text`, so that a rewritten part shows. */
export class WordFormatter {
  private readonly output: Output;
  private readonly scripts: ScriptFormatter;

  constructor(output: Output, scripts: ScriptFormatter) {
    this.output = output;
    this.scripts = scripts;
  }

  /** Writes each piece in turn. */
  write(...pieces: Piece[]): void {
    for (const piece of pieces) {
      if (typeof piece === "string") this.output.write(piece);
      else if (piece) this.parts(piece.parts);
    }
  }

  assignment(node: Tree.Assignment): void {
    this.write(node.name);
    this.target(node);
    if (node.value.type === "Word") this.write(node.value);
    else this.array(node.value);
  }

  /** On one line, unless there are comments among the elements. */
  array({ elements, end }: Tree.ArrayLiteral): void {
    const { output } = this;
    const tall = output.hasComment(end - 1) && output.hereDocuments.length === 0;
    output.write("(");
    output.depth++;
    elements.forEach((element, index) => {
      if (tall) output.endLine(element.start);
      else if (index > 0) output.write(" ");
      this.element(element);
    });
    if (tall) output.endLine(end - 1);
    output.depth--;
    output.write(")");
  }

  element(element: Tree.ArrayElement): void {
    if (element.subscript) this.target(element);
    this.write(element.value);
  }

  condition(node: Tree.Condition): void {
    if (node.type === "UnaryTest") this.write(`${node.operator} `, node.operand);
    else if (node.type === "BinaryTest") this.write(node.left, ` ${node.operator} `, node.right);
    else if (node.type === "GroupedTest") this.operand(node.operand, true);
    else if (node.type === "NegatedTest") {
      this.write("! ");
      this.operand(node.operand, node.operand.type === "LogicalTest");
    } else {
      const bindsLess = (side: Tree.Condition): boolean =>
        node.operator === "&&" && side.type === "LogicalTest" && side.operator === "||";
      this.operand(node.left, bindsLess(node.left));
      this.write(` ${node.operator} `);
      this.operand(node.right, bindsLess(node.right));
    }
  }

  parts(parts: readonly Tree.WordPart[], inDoubleQuotes = false): void {
    parts.forEach((part, index) => {
      if (part.type === "Parameter") this.parameter(part, parts[index + 1]);
      else if (part.type === "CommandSubstitution" && part.backquoted) {
        this.write(inBackquotes(this.scripts.apart(part.script), inDoubleQuotes));
      } else if (part.type === "CommandSubstitution" || part.type === "ProcessSubstitution") {
        this.write(part.type === "ProcessSubstitution" ? part.operator : "$");
        this.scripts.substitution(part.script);
      } else if (part.type === "DoubleQuoted") {
        this.write('"');
        this.parts(part.parts, true);
        this.write('"');
      } else if (part.type === "ArithmeticExpansion") {
        if (hasBalancedParentheses(part.expression)) this.write("$((", part.expression, "))");
        else this.write("$[", part.expression, "]");
      } else this.write(textOf(part));
    });
  }

  private operand(node: Tree.Condition, grouped: boolean): void {
    if (grouped) this.write("( ");
    this.condition(node);
    if (grouped) this.write(" )");
  }

  private target({ subscript, append }: Tree.Assignment | Tree.ArrayElement): void {
    if (subscript) this.write("[", subscript, "]");
    this.write(append ? "+=" : "=");
  }

  private parameter(node: Tree.Parameter, next: Tree.WordPart | undefined): void {
    const { name, indirect, subscript, operation } = node;
    const runsOn = isName(name) ? next?.type === "Literal" && isNamePart(next.value.charAt(0)) : name.length > 1;
    if (!node.braced && !indirect && !subscript && !operation && !runsOn) {
      this.write(`$${name}`);
      return;
    }
    this.write("${", ...piecesOfParameter(node), "}");
  }
}

function textOf(
  part: Tree.Literal | Tree.Escaped | Tree.SingleQuoted | Tree.AnsiQuoted | Tree.BadSubstitution,
): string {
  switch (part.type) {
    case "Literal":
      // A backslash that ended the input would quote whatever is printed next.
      return part.value.endsWith("\\") ? `${part.value}\\` : part.value;
    case "Escaped":
      return `\\${part.value}`;
    case "SingleQuoted":
      return inApostrophes(part.value);
    case "AnsiQuoted":
      return inAnsiQuotes(part.value);
    case "BadSubstitution":
      return part.text;
  }
}

function hasBalancedParentheses({ parts }: Tree.ArithmeticText): boolean {
  let open = 0;
  let quoted = false;
  for (const part of parts) {
    for (const [token] of part.type === "Literal" ? part.value.matchAll(/\\[^']|['()]/g) : []) {
      if (token === "'") quoted = !quoted;
      else if (token === "(" && !quoted) open++;
      else if (token === ")" && !quoted && --open < 0) return false;
    }
  }
  return open === 0;
}
