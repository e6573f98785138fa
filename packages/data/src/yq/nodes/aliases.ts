import type { Budget } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Heap } from "./heap.ts";
import { describe, Node } from "./node.ts";

/**
 * Who wins when `<<` brings in a key that is given elsewhere too. YAML says the map's own key, and then the earlier
 * source. The Go yq does that only when asked to, and otherwise lets what comes later win.
 */
export type MergeOrder = "specified" | "positional";

/** What an alias stands for, or else the node itself. */
export function dereference(node: Node, budget: Budget): Node {
  let found = node;
  for (let depth = 1; found.kind === "alias"; depth++) {
    budget.require("maxNesting", depth);
    if (!found.target) throw new Failure(`the alias *${found.text} has no anchor`);
    found = found.target;
  }
  return found;
}

function isMerge({ key }: Node): boolean {
  return key instanceof Node && key.tag === "!!merge";
}

/** Whether `explode` would replace anything in a node. */
export function hasAliases(node: Node, budget: Budget, depth = 0): boolean {
  budget.require("maxNesting", depth);
  budget.charge(1);
  const isAffected = (child: Node): boolean =>
    isMerge(child) || (child.key instanceof Node && child.key.kind === "alias") || hasAliases(child, budget, depth + 1);
  return node.kind === "alias" || node.children.some(isAffected);
}

function sourcesOf(merge: Node, budget: Budget): Node[] {
  const source = dereference(merge, budget);
  return source.kind === "seq" ? source.children.map((item) => dereference(item, budget)) : [source];
}

/** The values of a map, with those that it merges in, whose keys pass a test. Each key comes once. */
export function valuesOf(map: Node, order: MergeOrder, budget: Budget, wanted?: (name: string) => boolean): Node[] {
  const found = new Map<string, Node>();
  const visit = ({ children }: Node, depth: number): void => {
    budget.require("maxNesting", depth);
    budget.charge(1 + (children.length >> 2));
    const inherit = (sources: Node[]): void => {
      for (const source of sources) if (source.kind === "map") visit(source, depth + 1);
    };
    if (order === "specified") {
      inherit(
        children
          .filter(isMerge)
          .flatMap((merge) => sourcesOf(merge, budget))
          .reverse(),
      );
    }
    for (const child of children) {
      if (isMerge(child)) inherit(order === "positional" ? sourcesOf(child, budget) : []);
      else if (!wanted || wanted(child.name)) found.set(child.name, child);
    }
  };
  visit(map, 0);
  return [...found.values()];
}

/** Replaces the aliases and merges in a node with copies of what they stand for, and drops its anchors. */
export function explode(node: Node, order: MergeOrder, heap: Heap, depth = 0): void {
  heap.budget.require("maxNesting", depth);
  heap.budget.charge(1);
  node.anchor = "";
  if (node.kind === "alias" && node.target) {
    const { kind, tag, text, style, showsTag, children } = dereference(node, heap.budget);
    heap.fill(Object.assign(node, { kind, tag, text, style, showsTag, target: undefined }), children);
  }
  for (const child of node.children) {
    if (child.key instanceof Node) explode(child.key, order, heap, depth + 1);
    explode(child, order, heap, depth + 1);
  }
  if (node.kind !== "map" || !node.children.some(isMerge)) return;
  const values = order === "specified" ? mergeAsSpecified(node) : mergeByPosition(node);
  node.children = [];
  for (const [key, value] of values) node.adopt(value, key);
}

function mapsIn(merge: Node): Node[] {
  const sources = merge.kind === "seq" ? merge.children : [merge];
  const other = sources.find((source) => source.kind !== "map");
  if (other) throw new Failure(`only maps can be merged with <<, and this is a ${describe(other)}`);
  return sources;
}

function mergeAsSpecified({ children }: Node): [key: Node, value: Node][] {
  const taken = new Set(children.map((child) => child.name));
  const isNew = ({ name }: Node): boolean => !taken.has(name) && Boolean(taken.add(name));
  return children
    .flatMap((child) => (isMerge(child) ? mapsIn(child).flatMap((source) => source.children.filter(isNew)) : [child]))
    .map((value) => [value.keyNode, value]);
}

/** A key stays where it first came, except that one which the map gives again further down goes there. */
function mergeByPosition({ children }: Node): [key: Node, value: Node][] {
  const lastPlaces = new Map(children.map((child, place) => [child.name, place]));
  const entries = new Map<string, [Node, Node]>();
  const put = (value: Node, place: number): void => {
    const entry = entries.get(value.name);
    if (entry) entry[1] = value;
    else if ((lastPlaces.get(value.name) ?? -1) <= place) entries.set(value.name, [value.keyNode, value]);
  };
  for (const [place, child] of children.entries()) {
    if (!isMerge(child)) put(child, place);
    else {
      for (const [index, source] of [...mapsIn(child).entries()].reverse()) {
        // In a list of sources, the Go yq takes the source's index for the place, and counts keys and values alike.
        const from = child.kind === "map" ? place : index % 2 === 0 ? index / 2 : Infinity;
        for (const value of source.children) put(value, from);
      }
    }
  }
  return [...entries.values()];
}
