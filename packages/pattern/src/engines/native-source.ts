import type { Boundary } from "../characters/boundaries.ts";
import type { CharacterSet } from "../characters/character-set.ts";
import { childrenOf, contains, findNode, lengthOf, type Node } from "../syntax/tree.ts";

const maxNodes = 300;
const maxRanges = 64;

const boundarySources: Record<Boundary, string> = {
  textStart: "^",
  textEnd: "$",
  lastLineEnd: "(?=\\n?$)",
  lineStart: "(?:^|(?<=\\n))",
  realLineStart: "(?:^|(?<=\\n)(?!$))",
  lineEnd: "(?=\\n|$)",
  wordEdge: "\\b",
  notWordEdge: "\\B",
  asciiWordEdge: "\\b",
  notAsciiWordEdge: "\\B",
  wordStart: "\\b(?=\\w)",
  wordEnd: "\\b(?<=\\w)",
  notAfterWord: "(?<!\\w)",
  notBeforeWord: "(?!\\w)",
};

export function countNodes(node: Node): number {
  return childrenOf(node).reduce((total, child) => total + countNodes(child), 1);
}

function differsNatively(node: Node): boolean {
  switch (node.kind) {
    case "set":
      return node.set.ranges.length > maxRanges;
    case "choice":
      // The bound on the cost counts on there being only one way to match nothing.
      return node.items.filter((item) => lengthOf(item).min === 0).length > 1;
    case "sequence":
    case "group":
    case "boundary":
      return false;
    case "repeat":
      // JavaScript has a rule of its own for a round that matches nothing.
      return lengthOf(node.body).min === 0;
    case "look":
      return contains(node.body, "group") || (node.behind && contains(node.body, "repeat", "choice"));
    default:
      return true;
  }
}

/** Whether a `RegExp` can find the match that the backtracker would find first. */
export function hasNativeForm(tree: Node): boolean {
  return countNodes(tree) <= maxNodes && !findNode(tree, differsNatively);
}

/** Whether the groups agree too. JavaScript forgets those inside a loop at each round. */
export function hasNativeGroups(tree: Node, groupCount: number): boolean {
  let seen = 0;
  const differs = (node: Node) => {
    if (node.kind === "group") return node.index !== ++seen;
    if (node.kind !== "repeat" || node.max <= 1) return false;
    return contains(node.body.kind === "group" ? node.body.body : node.body, "group");
  };
  return !findNode(tree, differs) && seen === groupCount;
}

/** Whether the native form is right only for ASCII text. */
export function needsAscii(tree: Node): boolean {
  const differs = (node: Node) => {
    if (node.kind === "set") return node.set.beyondAscii !== undefined;
    return node.kind === "boundary" && /word/i.test(node.boundary);
  };
  return findNode(tree, differs) !== undefined;
}

function setSource({ ranges, single }: CharacterSet): string {
  const point = (value: number) => `\\u{${value.toString(16)}}`;
  if (single !== undefined) return point(single);
  return `[${ranges.map(([first, last]) => `${point(first)}-${point(last)}`).join("")}]`;
}

/** The source of a `RegExp` with the `u` flag. Where a set is a test beyond ASCII, it takes all of that in. */
export function nativeSource(node: Node): string {
  switch (node.kind) {
    case "set":
      return setSource(node.set);
    case "sequence":
      return node.items.map(nativeSource).join("");
    case "choice":
      return node.items.length === 0 ? "[]" : `(?:${node.items.map(nativeSource).join("|")})`;
    case "repeat":
      return `(?:${nativeSource(node.body)}){${node.min},${node.max === Infinity ? "" : node.max}}${node.lazy ? "?" : ""}`;
    case "group":
      return `(${nativeSource(node.body)})`;
    case "boundary":
      return boundarySources[node.boundary];
    case "look":
      return `(?${node.behind ? "<" : ""}${node.negated ? "!" : "="}${nativeSource(node.body)})`;
    default:
      throw new TypeError(`${node.kind} has no native form`);
  }
}
