import type * as Tree from "../tree.ts";

/** Text to print as it is, a word to print in the printer's own way, or nothing. */
export type Piece = string | Tree.Word | Tree.ArithmeticText | undefined;

/** What stands between `${` and `}`. */
export function piecesOfParameter({ name, indirect, subscript, operation }: Tree.Parameter): Piece[] {
  const kind = operation?.kind;
  const prefix = kind === "Length" ? "#" : indirect || kind === "Keys" || kind === "Names" ? "!" : "";
  return [prefix, name, ...(subscript ? ["[", subscript, "]"] : []), ...(operation ? piecesOf(operation) : [])];
}

function piecesOf(operation: Tree.ParameterOperation): Piece[] {
  switch (operation.kind) {
    case "Length":
    case "Keys":
      return [];
    case "Names":
      return [operation.form];
    case "Default":
      return [operation.colon ? ":" : "", operation.operator, operation.word];
    case "Remove":
    case "ChangeCase":
      return [operation.operator, operation.pattern];
    case "Replace":
      return [operation.operator, operation.pattern, operation.replacement && "/", operation.replacement];
    case "Slice":
      return [":", operation.offset, operation.length && ":", operation.length];
    case "Transform":
      return ["@", operation.operator];
  }
}
