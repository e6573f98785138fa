import type { Task } from "@x/kernel";
import { each, type Filter, finding, gather, looking, paired, type Scope } from "../language/scope.ts";
import { mapping, type Node } from "../nodes/node.ts";
import { merge } from "./merge.ts";

/** Runs a step for each node, and once for none, which is why `select(false) | "a"` gives a string. */
export function atLeastOnce(step: (nodes: readonly Node[], scope: Scope) => Task<readonly Node[]>): Filter {
  return (nodes, scope) =>
    nodes.length === 0 ? step(nodes, scope) : gather(nodes, scope, (node) => step([node], scope));
}

export function literal(value: Node): Filter {
  return atLeastOnce(function* () {
    return [value.shell()];
  });
}

/** `[…]` makes a sequence for each node, or one for all the documents of `eval-all`. */
export function collect(items: Filter = finding(() => [])): Filter {
  const separately = each(function* (node, scope) {
    return [node.derive(scope.heap.list(yield* items([node], scope)))];
  });
  return function* (nodes, scope) {
    if (!nodes.every((node) => node.isJoint)) return yield* separately(nodes, scope);
    return [scope.heap.list(yield* gather(nodes, scope, (node) => items([node], looking(scope))))];
  };
}

export type Entry = readonly [key: Filter, value: Filter];

/** `{…}` makes a map for every choice of its entries' results. An entry with none drops those before it, as in the Go yq. */
export function construct(entries: readonly Entry[]): Filter {
  if (entries.length === 0) {
    return function* () {
      return [mapping()];
    };
  }
  const singles = entries.map(([key, value]) =>
    paired(key, value, (name, content, { heap }) => heap.append(mapping(), content, name).parent!),
  );
  return atLeastOnce(function* (nodes, scope) {
    let maps: readonly Node[] = [];
    for (const single of singles) {
      const choices = yield* single(nodes, scope);
      const extend = (map: Node): Node[] =>
        choices.map((choice) => merge(choices.length > 1 ? scope.heap.copy(map) : map, choice, "", scope));
      maps = maps.length === 0 ? choices : yield* finding(extend)(maps, scope);
    }
    for (const map of maps) map.origin = (nodes[0] ?? map).root.origin;
    return maps;
  });
}
