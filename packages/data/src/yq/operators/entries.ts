import { Failure } from "@x/utility";
import {
  computing,
  each,
  type Filter,
  finding,
  gather,
  given,
  identity,
  type Library,
  type Scope,
} from "../language/scope.ts";
import { boolean, describe, mapping, type Node, nothing } from "../nodes/node.ts";
import { wholeOf } from "../nodes/scalars.ts";
import { listInPlaceOf } from "./collections.ts";
import { identityOf } from "./comparison.ts";
import { itemsOf } from "./paths.ts";

function childrenOf(node: Node, name: string): readonly Node[] {
  if (!node.isCollection) throw new Failure(`${name} only works for maps and arrays, not for a ${describe(node)}`);
  return node.children;
}

function toEntries(node: Node, scope: Scope): Node[] {
  if (node.isNull) return [];
  const list = listInPlaceOf(node, [], scope);
  for (const value of childrenOf(node, "to_entries")) {
    list.adopt(
      mapping([
        ["key", scope.heap.copy(value.keyNode)],
        ["value", scope.heap.copy(value)],
      ]),
    );
  }
  return [list];
}

function fill(map: Node, entries: readonly Node[], { heap }: Scope): Node {
  for (const [position, entry] of entries.entries()) {
    const [key, value] = ["key", "value"].map((wanted) => entry.children.findLast(({ name }) => name === wanted));
    if (!key || !value) throw new Failure(`entry ${position} must be a map with a 'key' and a 'value'`);
    heap.append(map, value, key);
  }
  return map;
}

function fromEntries(list: Node, scope: Scope): Node {
  if (list.kind !== "seq") throw new Failure(`from_entries only supports arrays, not a ${describe(list)}`);
  return fill(Object.assign(list.shell(), { kind: "map", tag: "!!map" }), list.children, scope);
}

function has(node: Node, key: Node): boolean {
  if (node.kind === "map") return node.children.some(({ name }) => name === key.text);
  return node.kind === "seq" && key.tag === "!!int" && wholeOf(key) < node.children.length;
}

function pick(keys: readonly Node[]): Filter {
  return finding((node, { heap, budget }) => {
    const values = new Map(childrenOf(node, "pick").map((value) => [identityOf(value.keyNode, budget), value]));
    const find = (key: Node): Node | undefined =>
      node.kind === "seq" ? node.children[Number(wholeOf(key))] : values.get(identityOf(key, budget));
    return [
      heap.fill(
        node.shell(),
        keys.flatMap((key) => find(key) ?? []),
      ),
    ];
  });
}

function omit(keys: readonly Node[], { heap, budget }: Scope): Filter {
  const unwanted = new Set(keys.map((key) => identityOf(key, budget)));
  const isWanted = ({ keyNode }: Node): boolean => !unwanted.has(identityOf(keyNode, budget));
  return finding((node) => [node.isCollection ? heap.fill(node.shell(), node.children.filter(isWanted)) : node]);
}

export const entryFunctions: Library = {
  "keys/0": () => finding((node, { heap }) => [heap.list(childrenOf(node, "keys").map(({ keyNode }) => keyNode))]),
  "has/1": (key) => given(key, (wanted = nothing()) => computing((node) => boolean(has(node, wanted)))),
  "pick/1": (keys) => given(keys, (list) => pick(list?.children ?? [])),
  "omit/1": (keys) => given(keys, (list, scope) => (list?.children.length ? omit(list.children, scope) : identity)),
  "to_entries/0": () => finding(toEntries),
  "from_entries/0": () => finding((list, scope) => [fromEntries(list, scope)]),
  "with_entries/1": (change) =>
    each(function* (node, scope) {
      const [list] = toEntries(node, scope);
      if (!list) return [];
      const entries = yield* gather(list.children, scope, (entry) => change([entry], scope));
      const { preamble, head, foot } = node;
      return [fill(Object.assign(mapping(), { preamble, head, foot }), entries, scope)];
    }),
  "array_to_map/0": () =>
    finding((node, scope) => [
      scope.heap.fill(
        mapping(),
        itemsOf(node, scope).filter((item) => !item.isNull),
      ),
    ]),
};
