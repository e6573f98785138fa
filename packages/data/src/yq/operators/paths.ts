import { type Budget, countCharacters, sliceCharacters } from "@x/kernel";
import { compileGlob, escapeGlob } from "@x/pattern";
import { Failure } from "@x/utility";
import { each, type Filter, finding, looking, type Scope } from "../language/scope.ts";
import { dereference, valuesOf } from "../nodes/aliases.ts";
import { describe, Node, nothing, string } from "../nodes/node.ts";
import { parseWhole, typeOf, wholeOf } from "../nodes/scalars.ts";

/** Keys, and the right side of `==`, may have `*` for any text and `?` for any character. */
export function matcher(pattern: string, budget: Budget): (text: string) => boolean {
  if (!/[*?]/.test(pattern)) return (text) => text === pattern;
  const glob = compileGlob(pattern.replace(/[^*?]+/g, (plain) => escapeGlob(plain)));
  return (text) => glob.matches(text, budget);
}

/** A new entry that is null. An empty `{}` gives up its style. */
export function addKey(map: Node, key: Node, { heap }: Scope): Node {
  if (map.children.length === 0) map.dropStyle();
  return heap.append(map, nothing(), key);
}

function valuesAt(map: Node, key: Node, scope: Scope): Node[] {
  const found =
    key.text === "<<"
      ? map.children.filter(({ name }) => name === key.text)
      : valuesOf(map, scope.mergeOrder, scope.budget, matcher(key.text, scope.budget));
  return found.length > 0 || !scope.creates ? found : [addKey(map, key, scope)];
}

/** As in the Go yq, even looking past the end fills the sequence with nulls. */
export function itemAt(list: Node, position: number, { heap, budget }: Scope): Node {
  budget.require("maxArrayElements", position + 1);
  if (list.children.length === 0 && position >= 0) list.dropStyle();
  while (list.children.length <= position) heap.append(list, nothing());
  const item = list.children.at(position);
  if (!item) throw new Failure(`index [${position}] out of range, array size is ${list.children.length}`);
  return item;
}

function lookUp(node: Node, key: Node, isOptional: boolean, scope: Scope): Node[] {
  if (node.kind !== "seq") return node.kind === "map" ? valuesAt(node, key, scope) : [];
  const position = parseWhole(key.text);
  if (position !== undefined) return [itemAt(node, Number(position), scope)];
  if (isOptional) return [];
  throw new Failure(`cannot index array with '${key.text}'; for each item of this ${describe(node)}, put [] first`);
}

function becomeCollection(node: Node, kind: "seq" | "map"): void {
  Object.assign(node, { kind, tag: "", text: "" });
}

/** One step of a path, which makes a null into what the key needs, if the scope makes keys. */
export function step(from: Node, key: Node, isOptional: boolean, scope: Scope): Node[] {
  const node = dereference(from, scope.budget);
  if (node.isNull && scope.creates) becomeCollection(node, key.tag === "!!int" ? "seq" : "map");
  return lookUp(node, key, isOptional, scope);
}

export function field(name: string, isOptional: boolean): Filter {
  const key = string(name);
  return finding((node, scope) => step(node, key, isOptional, scope));
}

/** What `.[]` gives. */
export function itemsOf(from: Node, scope: Scope): readonly Node[] {
  const node = dereference(from, scope.budget);
  if (node.isNull) becomeCollection(node, "seq");
  return node.kind === "map" ? valuesOf(node, scope.mergeOrder, scope.budget) : [...node.children];
}

/** The keys are worked out once, on the first of the current nodes. */
export function index(subject: Filter, source: Filter | undefined, isOptional: boolean): Filter {
  return function* (nodes, scope) {
    const subjects = yield* subject(nodes, scope);
    const starts = nodes.every((node) => node.isJoint) ? nodes : nodes.slice(0, 1);
    const keys = source ? yield* each((node) => source([node], looking(scope)))(starts, scope) : [];
    const find = (from: Node): readonly Node[] => {
      if (!keys[0]) return itemsOf(from, scope);
      const node = dereference(from, scope.budget);
      if (node.isNull) becomeCollection(node, keys[0].tag === "!!int" ? "seq" : "map");
      return keys.flatMap((key) => lookUp(node, key, isOptional, scope));
    };
    return yield* finding(find)(subjects, scope);
  };
}

export function slice(subject: Filter, from: Filter | undefined, to: Filter | undefined): Filter {
  const cut = each(function* (node, scope) {
    const isText = node.kind === "scalar" && typeOf(node) === "!!str";
    if (node.kind === "map") throw new Failure(`cannot slice a ${describe(node)}; use to_entries first`);
    const length = isText ? countCharacters(node.text) : node.children.length;
    const bounds = [0, length];
    for (const [side, bound] of [from, to].entries()) {
      if (!bound) continue;
      const results = yield* bound([node], scope);
      if (results.length !== 1) throw new Failure(`expected to find 1 number, got ${results.length} instead`);
      const position = Number(wholeOf(results[0]!));
      bounds[side] = Math.min(Math.max(position < 0 ? position + length : position, 0), length);
    }
    const [start, end] = [bounds[0]!, Math.max(...bounds)];
    if (!isText) return [node.derive(scope.heap.fill(new Node("seq", node.tag), node.children.slice(start, end)))];
    const text = new Node("scalar", node.tag, sliceCharacters(node.text, start, end));
    text.takeStyle(node);
    return [node.derive(text)];
  });
  return function* (nodes, scope) {
    return yield* cut(yield* subject(nodes, scope), scope);
  };
}

/** `..`, or with the keys `...`. It follows no alias. */
export function descend(withKeys: boolean): Filter {
  return finding((root, { budget }) => {
    const found: Node[] = [];
    const visit = (node: Node, depth: number): void => {
      budget.require("maxNesting", depth);
      found.push(node);
      for (const child of node.children) {
        if (withKeys && node.kind === "map") visit(child.keyNode, depth + 1);
        visit(child, depth + 1);
      }
    };
    visit(root, 0);
    return found;
  });
}
