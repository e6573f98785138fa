import { type Budget, isLong, type Process, patiently, type Task, toTask, turn } from "@x/kernel";
import type { Settings } from "../formats/format.ts";
import type { MergeOrder } from "../nodes/aliases.ts";
import type { Heap } from "../nodes/heap.ts";
import type { Node } from "../nodes/node.ts";

/**
 * An expression takes all the current nodes at once, and gives the next ones. One that only edits gives back the very
 * list that it took. Nobody changes a list.
 */
export type Filter = (nodes: readonly Node[], scope: Scope) => Task<readonly Node[]>;

/** Functions by `name/arity`, where spaces part several names for one, or operators by their spelling. */
export type Library = Record<string, (...operands: Filter[]) => Filter>;

export interface Scope {
  readonly process: Process;
  readonly budget: Budget;
  readonly heap: Heap;
  readonly settings: Settings;
  readonly mergeOrder: MergeOrder;
  readonly compile: (expression: string) => Filter;
  /** The keys of strings that were decoded and had no final newline, so get none when they are encoded again. */
  readonly unterminated: Set<string>;
  readonly variables: ReadonlyMap<string, readonly Node[]>;
  /** Whether a path makes the keys that it lacks, as null. Otherwise it gives nothing. */
  readonly creates: boolean;
  readonly timeLayout: string;
  readonly evalDepth: number;
}

export function looking(scope: Scope): Scope {
  return scope.creates ? { ...scope, creates: false } : scope;
}

export function binding(scope: Scope, name: string, value: Node): Scope {
  return { ...scope, variables: new Map(scope.variables).set(name, [value]) };
}

export const identity: Filter = function* (nodes) {
  return nodes;
};

/**
 * Joins what a step gives for each of some items. Every loop over nodes goes through here, and so pays its way.
 * `alsoUsed` has the other nodes that the step may edit.
 */
export function* gather<Item extends Node | undefined>(
  items: readonly Item[],
  { budget, heap, variables }: Scope,
  step: (item: Item) => Task<readonly Node[]>,
  alsoUsed: readonly Node[] = [],
): Task<Node[]> {
  const results: Node[] = [];
  const collect = heap.collector();
  const needed = (): Node[] =>
    [results, items, alsoUsed, ...variables.values()].flat().filter((node) => node !== undefined);
  for (const item of items) {
    const more = yield* step(item);
    budget.require("maxArrayElements", results.length + more.length);
    for (const node of more) results.push(heap.count(node));
    collect(needed);
    if (budget.tick(2 + more.length)) yield turn;
  }
  return results;
}

/** A filter that works on one node at a time. */
export function each(step: (node: Node, scope: Scope) => Task<readonly Node[]>): Filter {
  return (nodes, scope) => gather(nodes, scope, (node) => step(node, scope));
}

/** A filter that runs no other, and gives some nodes for each. */
export function finding(find: (node: Node, scope: Scope) => readonly Node[]): Filter {
  return each(function* (node, scope) {
    return find(node, scope);
  });
}

/** A filter that computes one new node from each, which takes its place. `compute` must change nothing. */
export function computing(compute: (node: Node, scope: Scope) => Node): Filter {
  return each(function* (node, scope) {
    const result = isLong(node.text)
      ? yield* toTask(patiently(scope.budget, compute, node, scope))
      : compute(node, scope);
    return [node.derive(result)];
  });
}

/** A filter that changes each node where it is. */
export function editing(edit: (node: Node, scope: Scope) => Task<unknown>): Filter {
  return function* (nodes, scope) {
    yield* gather(nodes, scope, function* (node) {
      yield* edit(node, scope);
      return [];
    });
    return nodes;
  };
}

/** A function whose argument is worked out once for all the nodes, and counts only by its first result. */
export function given(argument: Filter, use: (value: Node | undefined, scope: Scope) => Filter): Filter {
  return function* (nodes, scope) {
    const [value] = yield* argument(nodes, looking(scope));
    return yield* use(value, scope)(nodes, scope);
  };
}

/** Runs a filter for one node at a time, unless all are documents of `eval-all`. */
export function jointly(filter: Filter): Filter {
  return (nodes, scope) =>
    nodes.length === 1 || nodes.every((node) => node.isJoint)
      ? filter(nodes, scope)
      : gather(nodes, scope, (node) => filter([node], scope));
}

/** Gives what `combine` makes of every pair of a left and a right result. */
export function paired(left: Filter, right: Filter, combine: (left: Node, right: Node, scope: Scope) => Node): Filter {
  return jointly(function* (nodes, scope) {
    return yield* gather(
      yield* left(nodes, scope),
      scope,
      function* (first) {
        return yield* finding((second) => [combine(first, second, scope)])(yield* right(nodes, scope), scope);
      },
      nodes,
    );
  });
}

type Operand = Node | undefined;

/** Like `paired`, but a side with no results counts as one that is missing. `decide` may spare the right side. */
export function pairedOrMissing(
  left: Filter,
  right: Filter,
  combine: (left: Operand, right: Operand, scope: Scope) => Operand,
  decide?: (left: Operand) => Operand,
): Filter {
  return jointly(function* (nodes, scope) {
    const firsts: readonly Operand[] = yield* left(nodes, scope);
    return yield* gather(
      firsts.length > 0 || nodes.length === 0 ? firsts : [undefined],
      scope,
      function* (first) {
        const decided = decide?.(first);
        if (decided) return [decided];
        const seconds: readonly Operand[] = yield* right(nodes, scope);
        return yield* gather(seconds.length > 0 ? seconds : [undefined], scope, function* (second) {
          const result = combine(first, second, scope);
          return result ? [result] : [];
        });
      },
      nodes,
    );
  });
}

/** Runs a filter so that its paths make no keys. */
export function onlyLooking(filter: Filter): Filter {
  return (nodes, scope) => filter(nodes, looking(scope));
}
