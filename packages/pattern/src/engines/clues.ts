import type { Clues } from "@x/kernel";
import type { CharacterSet } from "../characters/character-set.ts";
import type { Node } from "../syntax/tree.ts";

/** Every file holds all of no texts. */
const none: Clues = [[]];
const maxAlternatives = 256;
/** A search may have put these in the place of other bytes. */
const unreliable = /[\0\n\ufffd\p{Surrogate}]/u;

/** The one character that a set stands for, if the case of ASCII letters does not count. */
function characterOf({ single, ranges }: CharacterSet): string | undefined {
  const [upper, lower] = ranges.map(([first, last]) => (first === last ? first : -1));
  const isLetter = ranges.length === 2 && upper! >= 0x41 && upper! <= 0x5a && lower === upper! + 0x20;
  const point = isLetter ? lower : single;
  if (point === undefined) return undefined;
  const character = String.fromCodePoint(point >= 0x41 && point <= 0x5a ? point + 0x20 : point);
  return unreliable.test(character) ? undefined : character;
}

/** To leave either out only lets more files through. */
function both(left: Clues, right: Clues): Clues {
  if (left.length * right.length > maxAlternatives) return left;
  return left.flatMap((texts) => right.map((more) => (texts.length < 8 ? [...texts, ...more] : texts)));
}

function cluesOfSequence(items: readonly Node[]): Clues {
  let clues = none;
  let run = "";
  const endRun = (): void => {
    if (run !== "") clues = both(clues, [[run]]);
    run = "";
  };
  for (const item of items) {
    const character = item.kind === "set" ? characterOf(item.set) : undefined;
    if (character !== undefined) run += character;
    else if (item.kind !== "boundary") {
      endRun();
      if (item.kind !== "set") clues = both(clues, cluesOf(item));
    }
  }
  endRun();
  return clues;
}

function cluesOf(node: Node): Clues {
  if (node.kind === "set") return cluesOfSequence([node]);
  if (node.kind === "sequence") return cluesOfSequence(node.items);
  if (node.kind === "group" || node.kind === "atomic" || (node.kind === "repeat" && node.min > 0))
    return cluesOf(node.body);
  if (node.kind !== "choice" || node.items.length > maxAlternatives) return none;
  const alternatives = node.items.flatMap(cluesOf);
  return alternatives.length > maxAlternatives || alternatives.some((texts) => texts.length === 0)
    ? none
    : alternatives;
}

/** What every text with a match holds, or `undefined` if nothing is certain. */
export function cluesTo(tree: Node): Clues | undefined {
  const clues = cluesOf(tree);
  return clues.some((texts) => texts.length === 0) ? undefined : clues;
}
