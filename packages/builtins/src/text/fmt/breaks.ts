import type { Budget } from "@x/kernel";
import { byteSet, isDigit, isLetter, space } from "../ascii.ts";
import { endings, maxWords, type Words } from "./words.ts";

export interface Shape {
  readonly width: number;
  readonly goal: number;
  readonly firstIndent: number;
  readonly otherIndent: number;
  /** The length of the line before, if the paragraph has been begun. */
  readonly previousLength: number;
}

/** GNU's weights, without which lines would break elsewhere than its own. */
const weights = {
  line: 70 ** 2,
  widow: 200 ** 2,
  orphan: 150 ** 2,
  afterSentence: -(50 ** 2),
  afterAbbreviation: 600 ** 2,
  afterPunctuation: -(40 ** 2),
  beforeBracket: -(40 ** 2),
};

const openers = /* @__PURE__ */ byteSet("(['`\"");

/** For each word, the best way to set the words from it on. */
export class Breaks {
  /** The word that starts the next line. */
  readonly nexts = new Int32Array(maxWords);
  readonly #lengths = new Int32Array(maxWords);
  /** Where each word would start, if all were on one line. */
  readonly #columns = new Int32Array(maxWords + 1);
  readonly #costs = new Float64Array(maxWords + 1);

  /** From the last word to the first, finds where a line that starts with it had best end. */
  find(words: Words, { width, goal, firstIndent, otherIndent, previousLength }: Shape, budget: Budget): void {
    const { count, gaps, bounds } = words;
    const { nexts } = this;
    const lengths = this.#lengths;
    const costs = this.#costs;
    const columns = this.#columns;
    let work = 0;
    for (let index = 0; index < count; index++)
      columns[index + 1] = columns[index]! + bounds[index + 1]! - bounds[index]! + gaps[index]!;
    costs[count] = 0;
    for (let start = count - 1, furthest = count; start >= 0; start--) {
      const origin = columns[start]! - (start === 0 ? firstIndent : otherIndent);
      if (start === 0) furthest = count;
      while (furthest > start + 1 && columns[furthest]! - gaps[furthest - 1]! - origin >= width) furthest--;
      let least = Number.POSITIVE_INFINITY;
      let best = 0;
      let bestLength = 0;
      // The longest lines come first, since they are mostly the best, and the others are then ruled out sooner.
      for (let next = furthest; next > start; next--) {
        const length = columns[next]! - gaps[next - 1]! - origin;
        let cost = next < count ? costs[next]! + 2 * raggedness(length, goal) : 0;
        if (cost > least) continue;
        if (next < count && nexts[next]! < count) cost += raggedness(length, lengths[next]!);
        if (start === 0 && previousLength > 0) cost += raggedness(length, previousLength);
        if (cost > least) continue;
        best = next;
        bestLength = length;
        least = cost;
      }
      nexts[start] = best;
      lengths[start] = bestLength;
      work += furthest - start;
      costs[start] = least + weights.line + (start > 0 ? costAfter(words, start - 1) : 0) + costBefore(words, start);
    }
    budget.charge(work);
  }

  /** Where to cut a paragraph that is too long to set at once: before a cheap line, and the later the better. */
  findCut(count: number): number {
    let cut = count;
    let least = Number.POSITIVE_INFINITY;
    for (let start = this.nexts[0]!; start < count; start = this.nexts[start]!) {
      const own = this.#costs[start]! - this.#costs[this.nexts[start]!]!;
      if (own < least) [cut, least] = [start, own];
      least += 9;
    }
    return cut;
  }
}

/** What it costs for a line to differ in length from its neighbour. To miss the goal costs twice that. */
function raggedness(length: number, other: number): number {
  return 50 * (length - other) * (length - other);
}

function costAfter(words: Words, index: number): number {
  const ending = words.endings[index];
  if (ending !== endings.plain) return ending === endings.sentence ? weights.afterSentence : weights.afterAbbreviation;
  const last = words.text.bytes[words.bounds[index + 1]! - 1]!;
  if (last > space && last < 0x7f && !isLetter(last) && !isDigit(last)) return weights.afterPunctuation;
  const isWidow = index > 0 && words.endings[index - 1] === endings.sentence;
  return isWidow ? Math.floor(weights.widow / (words.lengthOf(index) + 2)) : 0;
}

function costBefore(words: Words, index: number): number {
  if (openers[words.text.bytes[words.bounds[index]!]!]) return weights.beforeBracket;
  return words.endings[index] === endings.sentence ? Math.floor(weights.orphan / (words.lengthOf(index) + 2)) : 0;
}
