import type { Boundary } from "../characters/boundaries.ts";
import { CharacterSet } from "../characters/character-set.ts";

/** The one form that every dialect parses to. */
export type Node =
  | { readonly kind: "set"; readonly set: CharacterSet }
  | { readonly kind: "sequence"; readonly items: readonly Node[] }
  | { readonly kind: "choice"; readonly items: readonly Node[] }
  | Repeat
  | { readonly kind: "group"; readonly index: number; readonly body: Node }
  | { readonly kind: "boundary"; readonly boundary: Boundary }
  | { readonly kind: "look"; readonly behind: boolean; readonly negated: boolean; readonly body: Node }
  | { readonly kind: "atomic"; readonly body: Node }
  /** A glob's `!(…)`: any run of `set` that `body` does not match. */
  | { readonly kind: "except"; readonly set: CharacterSet; readonly body: Node }
  | { readonly kind: "reference"; readonly group: GroupReference; readonly ignoreCase: boolean }
  /** Matches nothing, and only if the group took part. */
  | { readonly kind: "captured"; readonly group: GroupReference }
  /** Runs a group as a subroutine; group 0 is the whole pattern. */
  | { readonly kind: "call"; readonly group: GroupReference }
  | { readonly kind: "conditional"; readonly items: readonly [test: Node, yes: Node, no: Node] }
  /** `\K`, `\G` and `(*SKIP)`. */
  | { readonly kind: "keep" | "resume" | "skip" };

export interface Repeat {
  readonly kind: "repeat";
  readonly body: Node;
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
}

/** A name may come before its group does, so the parser fills in `index` last. */
export interface GroupReference {
  index: number;
}

export const empty: Node = { kind: "sequence", items: [] };

export function oneOf(set: CharacterSet): Node {
  return { kind: "set", set };
}

const asciiCharacters: Node[] = [];

export function character(point: number, ignoreCase: boolean): Node {
  const make = () => oneOf(ignoreCase ? CharacterSet.of(point).ignoringCase() : CharacterSet.of(point));
  if (point >= 0x80) return make();
  const key = ignoreCase ? point + 0x80 : point;
  asciiCharacters[key] ??= make();
  return asciiCharacters[key];
}

export function literal(text: string, ignoreCase: boolean): Node {
  return sequence(Array.from(text, (each) => character(each.codePointAt(0)!, ignoreCase)));
}

export function sequence(parts: readonly Node[]): Node {
  const items: Node[] = [];
  for (const part of parts) {
    if (part.kind !== "sequence") items.push(part);
    else for (const item of part.items) items.push(item);
  }
  return items.length === 1 ? items[0]! : { kind: "sequence", items };
}

export function choice(items: readonly Node[]): Node {
  return items.length === 1 ? items[0]! : { kind: "choice", items };
}

export function repeat(body: Node, min: number, max: number, lazy = false): Node {
  return { kind: "repeat", body, min, max, lazy };
}

export function boundary(name: Boundary): Node {
  return { kind: "boundary", boundary: name };
}

export function childrenOf(node: Node): readonly Node[] {
  if ("items" in node) return node.items;
  return "body" in node ? [node.body] : [];
}

/** The first node, `node` itself included, that passes the test. */
export function findNode(node: Node, test: (node: Node) => boolean): Node | undefined {
  if (test(node)) return node;
  for (const child of childrenOf(node)) {
    const found = findNode(child, test);
    if (found) return found;
  }
  return undefined;
}

export function contains(node: Node, ...kinds: Node["kind"][]): boolean {
  return findNode(node, ({ kind }) => kinds.includes(kind)) !== undefined;
}

const regularKinds = new Set<Node["kind"]>(["set", "sequence", "choice", "repeat", "group", "boundary"]);

/** Whether a finite automaton can match it. */
export function isRegular(node: Node): boolean {
  return !findNode(node, ({ kind }) => !regularKinds.has(kind));
}

/** The text that the node matches, if there is only one. */
export function literalText(node: Node): string | undefined {
  let text = "";
  for (const item of node.kind === "sequence" ? node.items : [node]) {
    const point = item.kind === "set" ? item.set.single : undefined;
    // A raw byte looks like the second half of a surrogate pair to the methods of strings.
    if (point === undefined || (point >= 0xd800 && point <= 0xdfff)) return undefined;
    text += String.fromCodePoint(point);
  }
  return text;
}

/** Bounds on the number of characters in a match. */
export function lengthOf(node: Node): { min: number; max: number } {
  switch (node.kind) {
    case "set":
      return { min: 1, max: 1 };
    case "sequence":
      return node.items
        .map(lengthOf)
        .reduce((a, b) => ({ min: a.min + b.min, max: a.max + b.max }), { min: 0, max: 0 });
    case "choice":
      return node.items
        .map(lengthOf)
        .reduce((a, b) => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) }), { min: Infinity, max: 0 });
    case "repeat": {
      const { min, max } = lengthOf(node.body);
      return { min: min * node.min || 0, max: max * node.max || 0 };
    }
    case "group":
    case "atomic":
      return lengthOf(node.body);
    case "except":
    case "reference":
    case "call":
    case "conditional":
      return { min: 0, max: Infinity };
    case "boundary":
    case "look":
    case "captured":
    case "keep":
    case "resume":
    case "skip":
      return { min: 0, max: 0 };
  }
}
