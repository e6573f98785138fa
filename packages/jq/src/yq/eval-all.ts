import { call, type Expression, ProgramError } from "../syntax/tree.ts";

/**
 * `eval-all` gives an expression all the documents at once. They pass through `select` together; an operator pairs
 * them up; `[…]` and `ireduce` gather them; and anything else sees them one by one.
 */
export function acrossDocuments(node: Expression, documents: Expression = call("_documents")): Expression {
  const lift = (child: Expression): Expression => acrossDocuments(child, documents);
  switch (node.kind) {
    case "constant":
      return node;
    case "pipe": {
      const left = lift(node.left);
      const keepsDocuments =
        node.left.kind === "identity" || (node.left.kind === "call" && node.left.name === "select");
      return keepsDocuments ? acrossDocuments(node.right, left) : { ...node, left };
    }
    case "comma":
      return { ...node, items: node.items.map(lift) };
    case "array":
      return { ...node, body: lift(node.body) };
    case "binary":
      return { ...node, left: lift(node.left), right: lift(node.right) };
    case "reduce":
      return { ...node, source: lift(node.source) };
    case "assign":
    case "bind":
    case "object":
      throw new ProgramError(
        `eval-all cannot start with an assignment, "as" or an object; use eval, with load("FILE")`,
      );
    default:
      return { kind: "pipe", left: documents, right: node };
  }
}
