import type { Budget } from "@x/kernel";

export interface Word {
  readonly text: string;
  /** The columns between it and the next. */
  readonly gap: number;
  /** It ends in `.`, `?` or `!`, perhaps inside brackets or quotes. */
  readonly hasStop: boolean;
  readonly endsSentence: boolean;
}

export interface Shape {
  readonly width: number;
  readonly goal: number;
  readonly firstIndent: number;
  readonly otherIndent: number;
  /** The length of the line before, if the paragraph has been begun. */
  readonly previousLength: number;
}

/** The best way to set the words from one on. */
export interface Break {
  /** The index of the word that starts the next line. */
  readonly next: number;
  readonly length: number;
  readonly cost: number;
}

/** GNU's weights, without which lines would break elsewhere than its own. */
const costs = {
  perSquaredColumn: 100,
  line: 70 ** 2,
  widow: 200 ** 2,
  orphan: 150 ** 2,
  afterSentence: -(50 ** 2),
  afterAbbreviation: 600 ** 2,
  afterPunctuation: -(40 ** 2),
  beforeBracket: -(40 ** 2),
};

/** For each word, from the last to the first, finds where a line that starts with it had best end. */
export function findBreaks(words: readonly Word[], shape: Shape, budget: Budget): Break[] {
  const breaks = new Array<Break>(words.length);
  for (let start = words.length - 1; start >= 0; start--) {
    let bestNext = 0;
    let bestLength = 0;
    let least = Number.POSITIVE_INFINITY;
    let length = (start === 0 ? shape.firstIndent : shape.otherIndent) + words[start]!.text.length;
    for (let next = start + 1; ; next++) {
      const rest = next < words.length ? breaks[next] : undefined;
      const slack = shape.goal - length;
      let cost = rest ? rest.cost + costs.perSquaredColumn * slack * slack : 0;
      if (rest && rest.next < words.length) cost += raggedness(length, rest.length);
      if (start === 0 && shape.previousLength > 0) cost += raggedness(length, shape.previousLength);
      if (cost < least) {
        bestNext = next;
        bestLength = length;
        least = cost;
      }
      if (!rest) break;
      length += words[next - 1]!.gap + words[next]!.text.length;
      if (length >= shape.width) break;
    }
    budget.charge(bestNext - start);
    const cost = least + costs.line + costAfter(words, start - 1) + costBefore(words[start]!);
    breaks[start] = { next: bestNext, length: bestLength, cost };
  }
  return breaks;
}

function raggedness(length: number, other: number): number {
  return (costs.perSquaredColumn / 2) * (length - other) * (length - other);
}

function costAfter(words: readonly Word[], index: number): number {
  const word = words[index];
  if (!word) return 0;
  if (word.hasStop) return word.endsSentence ? costs.afterSentence : costs.afterAbbreviation;
  if (/[!-/:-@[-`{-~]/.test(word.text[word.text.length - 1]!)) return costs.afterPunctuation;
  return words[index - 1]?.endsSentence ? Math.floor(costs.widow / (word.text.length + 2)) : 0;
}

function costBefore({ text, endsSentence }: Word): number {
  if (/^[(['`"]/.test(text)) return costs.beforeBracket;
  return endsSentence ? Math.floor(costs.orphan / (text.length + 2)) : 0;
}

/** Where to cut a paragraph that is too long to set at once: before a cheap line, and the later the better. */
export function findCut(breaks: readonly Break[]): number {
  let cut = breaks.length;
  let least = Number.POSITIVE_INFINITY;
  for (let start = breaks[0]!.next; start < breaks.length; start = breaks[start]!.next) {
    const { cost, next } = breaks[start]!;
    const own = cost - (breaks[next]?.cost ?? 0);
    if (own < least) [cut, least] = [start, own];
    least += 9;
  }
  return cut;
}
