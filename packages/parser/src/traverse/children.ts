import type { Node, ParameterOperation, SimpleCommand } from "../tree.ts";

const NONE: readonly Node[] = [];

/** The nodes directly inside a node, in the order of the source. A here-document's body comes with its operator. */
export function childrenOf(node: Node): readonly Node[] {
  switch (node.type) {
    case "Script":
      return node.body;
    case "Background":
    case "FunctionDefinition":
    case "Coprocess":
    case "HereDocument":
      return [node.body];
    case "AndOr":
      return node.operands;
    case "Pipeline":
      return node.commands;
    case "SimpleCommand":
      return elementsOf(node);
    case "Group":
    case "Subshell":
      return [...node.body, ...node.redirections];
    case "If":
      return [...node.branches, ...(node.otherwise ?? NONE), ...node.redirections];
    case "Branch":
      return [...node.condition, ...node.body];
    case "While":
      return [...node.condition, ...node.body, ...node.redirections];
    case "For":
    case "Select":
      return [...(node.words ?? NONE), ...node.body, ...node.redirections];
    case "ArithmeticFor":
      return [node.initial, node.condition, node.step, ...node.body, ...node.redirections];
    case "Case":
      return [node.subject, ...node.clauses, ...node.redirections];
    case "CaseClause":
      return [...node.patterns, ...node.body];
    case "ArithmeticCommand":
      return [node.expression, ...node.redirections];
    case "ConditionalCommand":
      return [node.condition, ...node.redirections];
    case "UnaryTest":
    case "NegatedTest":
    case "GroupedTest":
      return [node.operand];
    case "BinaryTest":
    case "LogicalTest":
      return [node.left, node.right];
    case "Assignment":
    case "ArrayElement":
      return node.subscript ? [node.subscript, node.value] : [node.value];
    case "ArrayLiteral":
      return node.elements;
    case "Redirect":
      return [node.target];
    case "Word":
    case "ArithmeticText":
    case "DoubleQuoted":
      return node.parts;
    case "Parameter": {
      const operands = node.operation ? operandsOf(node.operation) : NONE;
      return typeof node.subscript === "object" ? [node.subscript, ...operands] : operands;
    }
    case "CommandSubstitution":
    case "ProcessSubstitution":
      return [node.script];
    case "ArithmeticExpansion":
      return [node.expression];
    case "Literal":
    case "Escaped":
    case "SingleQuoted":
    case "AnsiQuoted":
    case "BadSubstitution":
      return NONE;
  }
}

function elementsOf({ assignments, words, redirections }: SimpleCommand): readonly Node[] {
  if (redirections.length === 0) return assignments.length === 0 ? words : [...assignments, ...words];
  return [...assignments, ...words, ...redirections].sort((first, second) => first.start - second.start);
}

function operandsOf(operation: ParameterOperation): readonly Node[] {
  switch (operation.kind) {
    case "Default":
      return [operation.word];
    case "Remove":
    case "ChangeCase":
      return [operation.pattern];
    case "Replace":
      return operation.replacement ? [operation.pattern, operation.replacement] : [operation.pattern];
    case "Slice":
      return operation.length ? [operation.offset, operation.length] : [operation.offset];
    case "Length":
    case "Keys":
    case "Names":
    case "Transform":
      return NONE;
  }
}
