import { turn } from "@x/kernel";
import { Failure } from "@x/utility";
import { binding, each, type Filter, gather, given, jointly, type Library, looking } from "../language/scope.ts";
import type { Node } from "../nodes/node.ts";

export function pipe(stages: readonly Filter[]): Filter {
  if (stages.length === 1) return stages[0]!;
  return function* (nodes, scope) {
    let current = nodes;
    const collect = scope.heap.collector();
    for (const stage of stages) {
      current = yield* stage(current, scope);
      collect(() => [current, nodes, ...scope.variables.values()].flat());
    }
    return current;
  };
}

/** Two edits at the end, as in `.a = 1, .b = 2`, give their document once. */
export function union(branches: readonly Filter[]): Filter {
  if (branches.length === 1) return branches[0]!;
  return function* (nodes, scope) {
    const lists: (readonly Node[])[] = [];
    let count = 0;
    for (const branch of branches) {
      lists.push(yield* branch(nodes, scope));
      count += lists.at(-1)!.length;
      scope.budget.require("maxArrayElements", count);
    }
    if (lists.at(-1) === lists.at(-2)) lists.pop();
    return lists.flat();
  };
}

/** One that is not set gives nothing. */
export function variable(name: string): Filter {
  return function* (_nodes, { variables }) {
    return variables.get(name) ?? [];
  };
}

/** `as` names a copy, and `ref` the node itself. */
export function bind(source: Filter, name: string, isReference: boolean, body: Filter): Filter {
  return jointly(function* (nodes, scope) {
    const values = yield* source(nodes, looking(scope));
    if (values.length === 0) return yield* body(nodes, scope);
    return yield* gather(
      values,
      scope,
      (value) => body(nodes, binding(scope, name, isReference ? value : scope.heap.copy(value))),
      nodes,
    );
  });
}

export function reduce(source: Filter, name: string, start: Filter, step: Filter): Filter {
  return function* (nodes, scope) {
    const items = yield* source(nodes, scope);
    let state = yield* start(nodes, scope);
    const collect = scope.heap.collector();
    for (const item of items) {
      state = yield* step(state, binding(scope, name, item));
      collect(() => [state, items, ...scope.variables.values()].flat());
      if (scope.budget.iterate()) yield turn;
    }
    return state;
  };
}

export function select(test: Filter): Filter {
  return each(function* (node, scope) {
    return (yield* test([node], looking(scope))).some((result) => result.isTruthy) ? [node] : [];
  });
}

export const flowFunctions: Library = {
  "select/1": select,
  "error/1": (message) =>
    given(message, (text) => {
      throw new Failure(text?.text ?? "aborted");
    }),
  "eval/1": (source) =>
    function* (nodes, scope) {
      const inner = { ...scope, evalDepth: scope.evalDepth + 1 };
      scope.budget.require("maxNesting", 8 * inner.evalDepth);
      const filters = (yield* source(nodes, looking(scope))).map(({ text }) => scope.compile(text));
      return yield* gather(nodes, scope, (node) => union(filters)([node], inner));
    },
};
