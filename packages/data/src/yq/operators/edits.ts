import type { Task } from "@x/kernel";
import { Failure } from "@x/utility";
import {
  editing,
  type Filter,
  finding,
  identity,
  type Library,
  looking,
  paired,
  type Scope,
} from "../language/scope.ts";
import { explode } from "../nodes/aliases.ts";
import { assign, type Manner } from "../nodes/assign.ts";
import { describe, type Node } from "../nodes/node.ts";
import { pipe } from "./flow.ts";
import { itemsOf, step } from "./paths.ts";

function just(node: Node): Filter {
  return function* () {
    return [node];
  };
}

/** A filter that edits what another finds, and gives back what it took. */
export function editAt(subject: Filter, edit: (node: Node, scope: Scope) => Task<unknown>): Filter {
  return function* (nodes, scope) {
    yield* editing(edit)(yield* subject(nodes, scope), scope);
    return nodes;
  };
}

/** The left side runs twice: once to make its keys, and once to be paired with the right. */
function set(left: Filter, right: Filter, manner: Manner): Filter {
  const write = paired(left, right, (target, value, { heap }) => {
    assign(target, value, heap, manner);
    return target;
  });
  return function* (nodes, scope) {
    yield* left(nodes, scope);
    yield* write(nodes, looking(scope));
    return nodes;
  };
}

/** The last goes first, so that with `..` a node's children are done before it is. */
function update(left: Filter, right: Filter, manner: Manner): Filter {
  const backwards: Filter = function* (nodes, scope) {
    return (yield* left(nodes, scope)).toReversed();
  };
  return editAt(backwards, function* (target, scope) {
    const [value] = yield* right([target], scope);
    if (value) assign(target, value, scope.heap, manner);
  });
}

/** Makes `+=` from `+`. Its right side sees the current nodes, and not the target. */
export function updateWith(operator: (left: Filter, right: Filter) => Filter, manner: Manner = {}): Library[string] {
  return (left, right) => (nodes, scope) => {
    const change = (target: Node): Task<unknown> => {
      const result = operator(just(scope.heap.copy(target)), right);
      return set(just(target), result, manner)(nodes, scope);
    };
    return editAt(left, change)(nodes, scope);
  };
}

/** A copy deletes what it was copied from, and a node with no parent is dropped from the results. */
function remove(nodes: readonly Node[], unwanted: readonly Node[], { budget }: Scope): readonly Node[] {
  const names = new Map<Node | undefined, Set<string | Node>>();
  for (const node of unwanted) {
    const name = node.parent ? (node.isKey ? node.text : node.name) : node;
    names.set(node.parent, (names.get(node.parent) ?? new Set()).add(name));
  }
  for (const [parent, gone] of names) {
    if (!parent) continue;
    budget.charge(parent.children.length);
    parent.children = parent.children.filter(({ name }) => !gone.has(name));
    if (parent.kind === "seq") for (const [position, item] of parent.children.entries()) item.key = position;
  }
  const roots = names.get(undefined);
  return roots ? nodes.filter((node) => !roots.has(node)) : nodes;
}

function del(subject: Filter): Filter {
  return function* (nodes, scope) {
    return remove(nodes, yield* subject(nodes, looking(scope)), scope);
  };
}

function pathFilter(path: Node, { budget }: Scope): Filter {
  if (path.kind !== "seq" || path.children.some(({ tag }) => tag !== "!!str" && tag !== "!!int")) {
    throw new Failure(`a path must be an array of strings and integers, and this ${describe(path)} is not`);
  }
  budget.require("maxNesting", path.children.length);
  return pipe(path.children.map((key) => finding((node, scope) => step(node, key, false, scope))));
}

function* single(filter: Filter, nodes: readonly Node[], scope: Scope, what: string): Task<Node> {
  const results = yield* filter(nodes, looking(scope));
  if (results.length !== 1) throw new Failure(`expected one ${what}, but found ${results.length}`);
  return results[0]!;
}

export const editOperators: Library = {
  "=": (left, right) => set(left, right, { keepsAnchor: true }),
  "=c": (left, right) => set(left, right, { keepsAnchor: true, replacesCustomTag: true }),
  "|=": (left, right) => update(left, right, { keepsAnchor: true }),
  "|=c": (left, right) => update(left, right, { keepsAnchor: true, replacesCustomTag: true }),
};

export const editFunctions: Library = {
  "del/1": del,
  "with/2": (subject, edit) => editAt(subject, (node, scope) => edit([node], scope)),
  "map_values/1": (change) => editing((node, scope) => update(identity, change, {})(itemsOf(node, scope), scope)),
  "explode/1": (subject) =>
    editAt(subject, function* (node, { mergeOrder, heap }) {
      explode(node, mergeOrder, heap);
    }),
  "setpath/2": (path, value) =>
    function* (nodes, scope) {
      const target = pathFilter(yield* single(path, nodes, scope, "path"), scope);
      const write = editing(function* (node) {
        yield* set(target, just(yield* single(value, [node], scope, "value")), {})([node], scope);
      });
      return yield* write(nodes, scope);
    },
  "delpaths/1": (paths) =>
    function* (nodes, scope) {
      const list = yield* single(paths, nodes, scope, "array of paths");
      if (list.kind !== "seq") throw new Failure(`delpaths takes an array of paths, such as [["a", "b"]]`);
      return yield* pipe(list.children.map((path) => del(pathFilter(path, scope))))(nodes, scope);
    },
};
