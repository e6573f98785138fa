import { byteLength, compareText, type Task, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import {
  computing,
  each,
  editing,
  type Filter,
  finding,
  given,
  identity,
  type Library,
  looking,
  type Scope,
} from "../language/scope.ts";
import { describe, integer, mapping, type Node, nothing, sequence } from "../nodes/node.ts";
import { wholeOf } from "../nodes/scalars.ts";
import { compareForSorting, identityOf } from "./comparison.ts";
import { editAt } from "./edits.ts";
import { select } from "./flow.ts";
import { itemsOf } from "./paths.ts";

function requireSequence(node: Node, name: string): readonly Node[] {
  if (node.kind !== "seq") throw new Failure(`${name} only supports arrays, not a ${describe(node)}`);
  return node.children;
}

/** A sequence that takes the place and the comments of a node. */
export function listInPlaceOf(node: Node, items: readonly Node[], { heap }: Scope): Node {
  const { preamble, head, side, foot } = node;
  return node.derive(Object.assign(heap.list(items), { preamble, head, side, foot }));
}

function rearranged(node: Node, items: readonly Node[], scope: Scope): Node {
  const list = listInPlaceOf(node, items, scope);
  list.takeStyle(node);
  return list;
}

function mapItems(change: Filter, keepsEmpty: boolean): Filter {
  return each(function* (node, scope) {
    const items = itemsOf(node, scope);
    if (items.length === 0 && keepsEmpty) return [scope.heap.copy(node)];
    const list = scope.heap.list(yield* change(items, scope));
    list.takeStyle(node);
    return [list];
  });
}

function sortBy(keys: Filter = identity): Filter {
  return each(function* (node, scope) {
    if (!node.isCollection) throw new Failure(`only arrays and maps can be sorted, not a ${describe(node)}`);
    const rows: { item: Node; keys: readonly Node[] }[] = [];
    for (const item of node.children) rows.push({ item, keys: yield* keys([item], looking(scope)) });
    rows.sort((left, right) => {
      scope.budget.charge(4);
      for (const [place, key] of left.keys.entries()) {
        const order = place < right.keys.length ? compareForSorting(key, right.keys[place]!, scope) : 1;
        if (order !== 0) return order;
      }
      return left.keys.length - right.keys.length;
    });
    return [
      scope.heap.fill(
        node.shell(),
        rows.map(({ item }) => item),
      ),
    ];
  });
}

/** Items in the order in which their keys first came. Scalars are told apart by their text alone. */
function* groupsOf(node: Node, key: Filter, name: string, scope: Scope): Task<Node[][]> {
  const groups = new Map<string, Node[]>();
  for (const item of requireSequence(node, name)) {
    const [value = nothing()] = yield* key([item], looking(scope));
    const label = value.kind === "scalar" ? value.text : identityOf(value, scope.budget);
    if (!groups.get(label)?.push(item)) groups.set(label, [item]);
    if (scope.budget.tick()) yield turn;
  }
  return [...groups.values()];
}

function uniqueBy(key: Filter = identity): Filter {
  return each(function* (node, scope) {
    return [
      rearranged(
        node,
        (yield* groupsOf(node, key, "unique", scope)).map(([first]) => first!),
        scope,
      ),
    ];
  });
}

function flatten(levels: number): Filter {
  return editing(function* (node, { budget }) {
    const leaves = (items: readonly Node[], depth: number): Node[] => {
      budget.require("maxNesting", depth);
      budget.charge(items.length);
      return items.flatMap((item) => (item.kind === "seq" && depth < levels ? leaves(item.children, depth + 1) : item));
    };
    const items = leaves(requireSequence(node, "flatten"), 0);
    node.children = [];
    for (const item of items) node.adopt(item);
  });
}

function shuffled(items: readonly Node[]): Node[] {
  return items
    .map((item) => ({ item, place: Math.random() }))
    .sort((left, right) => left.place - right.place)
    .map(({ item }) => item);
}

/** Turns rows into columns. */
function pivot(node: Node, { heap, budget }: Scope): Node {
  const rows = requireSequence(node, "pivot");
  if (!rows[0]?.isCollection || rows.some(({ kind }) => kind !== rows[0]!.kind)) {
    throw new Failure("pivot needs an array of arrays, or of maps");
  }
  const columns = new Map<string, Node[]>();
  for (const [position, row] of rows.entries()) {
    for (const cell of row.children) {
      if (!columns.has(cell.name)) columns.set(cell.name, Array(rows.length).fill(nothing("")));
      budget.require("maxArrayElements", columns.size * rows.length);
      columns.get(cell.name)![position] = cell;
    }
  }
  const lists = [...columns].map(([name, cells]) => [name, heap.list(cells)] as const);
  return rows[0].kind === "map" ? mapping(lists) : sequence(lists.map(([, list]) => list));
}

function lengthOf(node: Node): number {
  return node.kind === "scalar" && !node.isNull ? byteLength(node.text) : node.children.length;
}

export const collectionFunctions: Library = {
  "length/0": () => computing((node) => integer(lengthOf(node))),
  "map/1": (change) => mapItems(change, true),
  "filter/1": (test) => mapItems(select(test), false),
  "first/0": () =>
    finding(({ kind, children }) => children.slice(0, 1).map((item) => (kind === "map" ? item.keyNode : item))),
  "first/1": (test) =>
    each(function* (node, scope) {
      for (const item of itemsOf(node, scope))
        if ((yield* test([item], scope)).some((result) => result.isTruthy)) return [item];
      return [];
    }),
  "sort/0": sortBy,
  "sort_by/1": sortBy,
  "sort_keys/1": (subject) =>
    editAt(
      (nodes, scope) => subject(nodes, looking(scope)),
      function* (node, { budget }) {
        budget.charge(8 * node.children.length);
        if (node.kind === "map")
          node.children = node.children.toSorted((left, right) => compareText(left.name, right.name));
      },
    ),
  "reverse/0": () => finding((node, scope) => [rearranged(node, requireSequence(node, "reverse").toReversed(), scope)]),
  "shuffle/0": () => finding((node, { heap }) => [heap.fill(node.shell(), shuffled(requireSequence(node, "shuffle")))]),
  "unique/0": uniqueBy,
  "unique_by/1": uniqueBy,
  "group_by/1": (key) =>
    each(function* (node, scope) {
      return [
        node.derive(sequence((yield* groupsOf(node, key, "group_by", scope)).map((items) => scope.heap.list(items)))),
      ];
    }),
  "flatten/0": () => flatten(Infinity),
  "flatten/1": (levels) => given(levels, (count = nothing()) => flatten(Number(wholeOf(count)))),
  "pivot/0": () => finding((node, scope) => [pivot(node, scope)]),
};
