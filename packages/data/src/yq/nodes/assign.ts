import type { Heap } from "./heap.ts";
import { Node } from "./node.ts";
import { typeOf } from "./scalars.ts";

/** How an assignment treats what its target already has. */
export interface Manner {
  readonly keepsAnchor?: boolean;
  readonly replacesCustomTag?: boolean;
}

/** Gives a node another's value. It keeps its quotes while its type stays, and the comments that the other lacks. */
export function assign(target: Node, source: Node, heap: Heap, manner: Manner = {}): void {
  if (target === source) return;
  const wasEmpty = target.kind !== "scalar" && target.children.length === 0;
  if (wasEmpty || typeOf(target) !== typeOf(source)) target.takeStyle(source);
  const { children } = heap.copy(source);
  assignAttributes(target, source, manner);
  target.text = source.text;
  target.children = children;
  for (const child of children) {
    child.parent = target;
    if (child.key instanceof Node) child.key.parent = target;
  }
}

/** All of `assign` but the value, which is dropped if it is of another kind. */
export function assignAttributes(target: Node, source: Node, manner: Manner): void {
  if (target.kind !== source.kind) Object.assign(target, { kind: source.kind, text: "", children: [] });
  if (manner.replacesCustomTag || target.tag === "" || target.tag.startsWith("!!")) target.tag = source.tag;
  if (!manner.keepsAnchor) target.anchor = source.anchor;
  if (target.style === "" && !target.showsTag) target.takeStyle(source);
  target.target = source.target;
  target.isInline = source.isInline;
  target.head = source.head || target.head;
  target.side = source.side || target.side;
  target.foot = source.foot || target.foot;
}
