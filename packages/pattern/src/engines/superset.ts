import { anyCharacter, CharacterSet } from "../characters/character-set.ts";
import { childrenOf, choice, empty, type Node, oneOf, repeat, sequence } from "../syntax/tree.ts";

const maxLookAheads = 8;

/** Regular patterns that each match wherever `tree` does, so that DFAs can spare the backtracker hopeless texts. */
export function regularSupersets(tree: Node): Node[] {
  const captured = new Set<CharacterSet>();
  collectCaptured(tree, false, captured);
  const letters = CharacterSet.union([...captured]).ignoringCase();
  const anyCapture = repeat(oneOf(letters), 0, Infinity);
  return [tree, ...throughLookAheads(tree)].map((path) => relax(path, anyCapture));
}

/** For the first few look-aheads that every match must satisfy: what comes before one, followed by its body. */
function throughLookAheads(node: Node): Node[] {
  if (node.kind === "look") return node.behind || node.negated ? [] : [node.body, ...throughLookAheads(node.body)];
  if (node.kind === "group" || node.kind === "atomic") return throughLookAheads(node.body);
  if (node.kind === "repeat" && node.min > 0) return throughLookAheads(node.body);
  if (node.kind !== "sequence") return [];
  const paths: Node[] = [];
  for (const [index, item] of node.items.entries()) {
    for (const path of throughLookAheads(item)) {
      if (paths.length === maxLookAheads) return paths;
      paths.push(sequence([...node.items.slice(0, index), path]));
    }
  }
  return paths;
}

/** Gathers the characters that any group can hold. */
function collectCaptured(node: Node, inGroup: boolean, sets: Set<CharacterSet>): void {
  if (inGroup && node.kind === "set") sets.add(node.set);
  if (inGroup && node.kind === "call") sets.add(anyCharacter);
  for (const child of childrenOf(node)) collectCaptured(child, inGroup || node.kind === "group", sets);
}

function relax(node: Node, anyCapture: Node): Node {
  switch (node.kind) {
    case "set":
    case "boundary":
      return node;
    case "sequence":
      return sequence(node.items.map((item) => relax(item, anyCapture)));
    case "choice":
    case "conditional":
      return choice(node.items.map((item) => relax(item, anyCapture)));
    case "repeat":
      return { ...node, body: relax(node.body, anyCapture) };
    case "group":
    case "atomic":
      return relax(node.body, anyCapture);
    case "reference":
      return anyCapture;
    case "call":
    case "except":
      return repeat(oneOf(anyCharacter), 0, Infinity);
    case "look":
    case "captured":
    case "keep":
    case "resume":
    case "skip":
      return empty;
  }
}
