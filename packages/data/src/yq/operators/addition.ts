import type { Scope } from "../language/scope.ts";
import type { Node } from "../nodes/node.ts";
import { typeOf } from "../nodes/scalars.ts";
import { identityOf } from "./comparison.ts";
import { calculate, refuse, withText } from "./numbers.ts";
import { isTime, shiftTime } from "./times.ts";

/** A copy to add to. An empty `[]` or `{}` gives up its style. */
function extensible(collection: Node, { heap }: Scope): Node {
  const copy = heap.copy(collection);
  if (copy.children.length === 0) copy.dropStyle();
  return copy;
}

/** One item takes the style of the first that is there. */
function addItems(left: Node, right: Node, scope: Scope): Node {
  const sum = extensible(left, scope);
  if (right.kind === "seq" || right.isNull) return scope.heap.fill(sum, right.children);
  const item = scope.heap.append(sum, right);
  item.takeStyle(sum.children[0]!);
  return sum;
}

function addEntries(left: Node, right: Node, scope: Scope): Node {
  const { heap, budget } = scope;
  const sum = extensible(left, scope);
  const places = new Map(sum.children.map((value, place) => [identityOf(value.keyNode, budget), place]));
  for (const value of right.children) {
    const place = places.get(identityOf(value.keyNode, budget));
    if (place === undefined) heap.append(sum, value, value.keyNode);
    else sum.children[place] = sum.children[place]!.derive(heap.copy(value));
  }
  return sum;
}

export function add(left: Node, right: Node, scope: Scope): Node {
  if (left.isNull) return left.derive(scope.heap.copy(right));
  if (left.kind === "seq") return addItems(left, right, scope);
  if (left.kind !== right.kind || left.kind === "alias") refuse("add", left, right);
  if (left.kind === "map") return addEntries(left, right, scope);
  if (isTime(left, scope)) return withText(left, shiftTime(left, right, 1n, scope));
  scope.budget.require("maxStringSize", left.text.length + right.text.length);
  if (typeOf(left) === "!!str") return withText(left, left.text + (right.isNull ? "" : right.text));
  if (typeOf(right) === "!!str") return withText(left, left.text + right.text, right.tag);
  return calculate(left, right, { verb: "add", whole: (a, b) => a + b, real: (a, b) => a + b });
}

export function subtract(left: Node, right: Node, scope: Scope): Node {
  const { heap, budget } = scope;
  if (left.isNull) return left.derive(heap.copy(right));
  if (left.kind === "seq" && right.kind === "seq") {
    const unwanted = new Set(right.children.map((item) => identityOf(item, budget)));
    return heap.fill(
      left.shell(),
      left.children.filter((item) => !unwanted.has(identityOf(item, budget))),
    );
  }
  if (isTime(left, scope)) return withText(left, shiftTime(left, right, -1n, scope));
  return calculate(left, right, { verb: "subtract", whole: (a, b) => a - b, real: (a, b) => a - b });
}
