import { type Budget, lengthy, type Task, turn } from "@x/kernel";
import { choice, literalText, type Node, sequence } from "../syntax/tree.ts";
import { findFirst } from "./literal.ts";
import { analyse } from "./native-cost.ts";
import { hasNativeForm, nativeSource } from "./native-source.ts";

const maxPieceLength = 32;
const maxAttemptCost = 400;

/** The text is searched a window at a time, so that the budget has its say between them. */
const windowLength = 2 ** 17;

/** Roughly, how many bits of evidence finding this piece gives. */
function rarity(piece: Node): number {
  if (piece.kind === "sequence") return piece.items.reduce((total, item) => total + rarity(item), 0);
  if (piece.kind === "choice") return -Math.log2(piece.items.reduce((total, item) => total + 2 ** -rarity(item), 0));
  if (piece.kind !== "set") return 0;
  const members = piece.set.ranges.reduce((total, [first, last]) => total + Math.min(last - first + 1, 32), 0);
  return Math.max(0, 5 - Math.log2(Math.max(members, 1)));
}

/** The node without groups and boundaries, if it has no loops. It matches whatever the node does. */
function plainForm(node: Node): Node | undefined {
  if (node.kind === "set") return node;
  if (node.kind === "boundary" || node.kind === "keep") return sequence([]);
  if (node.kind === "group") return plainForm(node.body);
  if (node.kind === "repeat" && node.min === node.max && node.min <= maxPieceLength && node.body.kind === "set") {
    return sequence(new Array<Node>(node.min).fill(node.body));
  }
  if (node.kind !== "sequence" && node.kind !== "choice") return undefined;
  const items: Node[] = [];
  for (const item of node.items) {
    const plain = plainForm(item);
    if (!plain) return undefined;
    items.push(plain);
  }
  return node.kind === "sequence" ? sequence(items) : choice(items);
}

/** The rarest piece without loops that every match must contain. */
export function requiredPiece(node: Node): Node {
  if (node.kind === "group" || node.kind === "atomic") return requiredPiece(node.body);
  if (node.kind === "repeat" && node.min > 0) return requiredPiece(node.body);
  if (node.kind === "choice") return choice(node.items.map(requiredPiece));
  if (node.kind !== "sequence") return node.kind === "set" ? node : sequence([]);

  const pieces: Node[] = [];
  let run: Node[] = [];
  for (const item of node.items) {
    const plain = plainForm(item);
    if (plain && run.length < maxPieceLength) run.push(plain);
    if (plain) continue;
    pieces.push(sequence(run), requiredPiece(item));
    run = [];
  }
  return pieces.reduce((best, piece) => (rarity(piece) > rarity(best) ? piece : best), sequence(run));
}

/** Skips, at the speed of the platform's own searches, over text in which no match can lie. */
export class Prefilter {
  readonly #needle: string | RegExp;

  private constructor(needle: string | RegExp) {
    this.#needle = needle;
  }

  static of(tree: Node): Prefilter | undefined {
    const piece = requiredPiece(tree);
    const text = literalText(piece);
    if (text) return new Prefilter(text.slice(0, 2 * maxPieceLength));
    if (!(rarity(piece) >= 1) || !hasNativeForm(piece)) return undefined;
    if (analyse(piece).attemptCost(0) > maxAttemptCost) return undefined;
    return new Prefilter(new RegExp(nativeSource(piece), "gu"));
  }

  /** The start of the next occurrence of the piece, or -1. */
  find(text: string, from: number, budget: Budget): number {
    const needle = this.#needle;
    if (typeof needle === "string") return findFirst(text, needle, from, budget);
    if (text.length <= windowLength) {
      needle.lastIndex = from;
      const found = needle.exec(text)?.index ?? -1;
      budget.charge(1 + (((found < 0 ? text.length : found) - from) >> 5));
      return found;
    }
    const near = this.#findInWindow(text, from, budget);
    return near >= 0 ? near : lengthy(budget, [this, text, from], this.#findFar(text, from, budget));
  }

  *#findFar(text: string, from: number, budget: Budget): Task<number> {
    for (let start = from + windowLength / 2; start < text.length; start += windowLength / 2) {
      if (budget.tick()) yield turn;
      const found = this.#findInWindow(text, start, budget);
      if (found >= 0) return found;
    }
    return -1;
  }

  /** Windows overlap by half, so only what starts in the first half counts. */
  #findInWindow(text: string, start: number, budget: Budget): number {
    const found = this.find(text.slice(start, start + windowLength), 0, budget);
    return found >= 0 && found < windowLength / 2 ? start + found : -1;
  }
}
