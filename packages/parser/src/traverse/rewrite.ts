import type { Node } from "../tree.ts";

/**
 * A copy of the tree in which `replace` has had its say on each node, innermost first; returning nothing keeps a node.
 * What did not change is shared with the original. A replacement must be of a kind that can stand in its place.
 */
export function rewrite<Root extends Node>(root: Root, replace: (node: Node) => Node | undefined): Root {
  const visit = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const items = value.map(visit);
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    let copy = value;
    for (const [key, child] of Object.entries(value)) {
      const changed = key === "comments" ? child : visit(child);
      if (changed !== child) copy = { ...copy, [key]: changed };
    }
    return "type" in copy ? (replace(copy as Node) ?? copy) : copy;
  };
  return visit(root) as Root;
}
