import { anyCharacter, CharacterSet } from "../characters/character-set.ts";
import { childrenOf, choice, empty, type Node, oneOf, repeat, sequence } from "../syntax/tree.ts";

/** A regular pattern that matches wherever `tree` does, so that a DFA can spare the backtracker hopeless texts. */
export function regularSuperset(tree: Node): Node {
  const captured = new Set<CharacterSet>();
  collectCaptured(tree, false, captured);
  const letters = CharacterSet.union([...captured]).ignoringCase();
  return relax(tree, repeat(oneOf(letters), 0, Infinity));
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
