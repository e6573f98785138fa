import type { Scope } from "../language/scope.ts";
import { assign, assignAttributes } from "../nodes/assign.ts";
import { type Node, string } from "../nodes/node.ts";
import { add } from "./addition.ts";
import { addKey, itemAt } from "./paths.ts";

/**
 * Merges `source` into `target`, comments and styles included. The flags are those after `*`: `+` appends sequences,
 * `d` merges them by index, `?` adds no keys, `n` fills only nulls, and `c` replaces custom tags.
 */
export function merge(target: Node, source: Node, flags: string, scope: Scope, depth = 0): Node {
  const { heap, budget } = scope;
  budget.require("maxNesting", depth);
  const manner = { replacesCustomTag: flags.includes("c") };
  const mayWrite = (node: Node): boolean => !flags.includes("n") || node.isNull;
  const goesInside = source.kind === "map" || (source.kind === "seq" && flags.includes("d"));

  if (source.kind === "seq" && flags.includes("+")) assign(target, add(target, source, scope), heap, manner);
  else if (mayWrite(target) && goesInside) assignAttributes(target, source, manner);
  else if (mayWrite(target)) assign(target, source, heap, manner);
  if (!goesInside || target.kind !== source.kind) return target;

  const values = new Map(target.kind === "map" ? target.children.map((value) => [value.name, value]) : []);
  budget.charge(values.size);
  for (const [position, child] of source.children.entries()) {
    let own = target.kind === "seq" ? itemAt(target, position, scope) : values.get(child.name);
    if (!own && flags.includes("?")) continue;
    own ??= addKey(target, string(child.name), scope);
    if (target.kind === "map" && mayWrite(own.keyNode)) assign(own.keyNode, child.keyNode, heap, manner);
    merge(own, child, flags, scope, depth + 1);
  }
  return target;
}
