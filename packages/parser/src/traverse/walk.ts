import type { Node } from "../tree.ts";
import { childrenOf } from "./children.ts";

/** `parents` runs from the root to the node's own parent. The array is reused: copy it to keep it. */
// biome-ignore lint/suspicious/noConfusingVoidType: a visitor that returns nothing must be accepted
export type Visit = (node: Node, parents: readonly Node[]) => void | "skip";

export type Visitor =
  Visit | { readonly enter?: Visit; readonly leave?: (node: Node, parents: readonly Node[]) => void };

/**
 * Visits a node and everything in it, parts of words and their substitutions included, in the order of the source.
 * Returning "skip" passes over a node's children; `leave` is still called for it. No depth overflows the stack.
 */
export function walk(root: Node, visitor: Visitor): void {
  const { enter, leave } = typeof visitor === "function" ? { enter: visitor, leave: undefined } : visitor;
  const parents: Node[] = [];
  // Nothing in place of a node marks the end of the innermost parent's children.
  const pending: (Node | undefined)[] = [root];
  while (pending.length > 0) {
    const node = pending.pop();
    if (!node) {
      const finished = parents.pop()!;
      leave?.(finished, parents);
      continue;
    }
    const children = enter?.(node, parents) === "skip" ? [] : childrenOf(node);
    parents.push(node);
    pending.push(undefined);
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index]);
  }
}
