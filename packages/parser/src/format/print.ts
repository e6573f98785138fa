import type { Node } from "../tree.ts";
import { Formatter } from "./formatter.ts";

/**
 * Bash text that parses to the same tree, positions and `text` aside. A script keeps the comments that it was parsed
 * with, and ends in a newline.
 */
export function print(node: Node): string {
  const formatter = new Formatter(node.type === "Script" ? node.comments : undefined);
  write(formatter, node);
  return formatter.finish();
}

function write(formatter: Formatter, node: Node): void {
  const { words } = formatter;
  switch (node.type) {
    case "Script":
      formatter.lines(node.body, Number.POSITIVE_INFINITY);
      break;
    case "Branch":
      formatter.branch(node, "if", node.end);
      break;
    case "CaseClause":
      formatter.clause(node);
      break;
    case "Redirect":
    case "HereDocument":
      formatter.redirection(node);
      break;
    case "Assignment":
      words.assignment(node);
      break;
    case "ArrayLiteral":
      words.array(node);
      break;
    case "ArrayElement":
      words.element(node);
      break;
    case "Word":
    case "ArithmeticText":
      words.write(node);
      break;
    case "UnaryTest":
    case "BinaryTest":
    case "LogicalTest":
    case "NegatedTest":
    case "GroupedTest":
      words.condition(node);
      break;
    case "Literal":
    case "Escaped":
    case "SingleQuoted":
    case "AnsiQuoted":
    case "DoubleQuoted":
    case "Parameter":
    case "CommandSubstitution":
    case "ProcessSubstitution":
    case "ArithmeticExpansion":
    case "BadSubstitution":
      words.parts([node]);
      break;
    default:
      formatter.statement(node);
  }
}
