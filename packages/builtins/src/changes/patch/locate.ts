import { type Budget, type Task, turn } from "@x/kernel";
import { type Hunk, oldLines } from "./hunk.ts";

export interface Search {
  /** The file's lines, as `key` leaves them. */
  readonly lines: readonly string[];
  readonly key: (line: string) => string;
  /** How many lines earlier hunks have dealt with. */
  readonly consumed: number;
  /** How far from its stated place the last hunk was. */
  readonly offset: number;
}

/** How many unchanged lines a hunk has before its first change and after its last. */
export function contextOf({ lines }: Hunk): [leading: number, trailing: number] {
  const leading = lines.findIndex(({ mark }) => mark !== " ");
  return [leading, lines.length - 1 - lines.findLastIndex(({ mark }) => mark !== " ")];
}

/**
 * Finds the line, from 1, at which a hunk fits if `fuzz` lines of context at each end are overlooked. The nearest place
 * wins. A hunk with less context at one end than at the other belongs at that end of the file.
 */
export function* locate(hunk: Hunk, fuzz: number, search: Search, budget: Budget): Task<number | undefined> {
  const { lines, consumed } = search;
  const pattern = oldLines(hunk).map(search.key);
  const guess = hunk.oldStart + search.offset;
  if (pattern.length === 0) return Math.max(guess, 1);
  const [leading, trailing] = contextOf(hunk);
  const headFuzz = fuzz + leading - Math.max(leading, trailing);
  const tailFuzz = fuzz + trailing - Math.max(leading, trailing);
  const from = Math.max(headFuzz, 0);
  const to = pattern.length - Math.max(tailFuzz, 0);
  const earliest = Math.max(1, consumed + 1 - leading);
  const latest = lines.length - to + 1;
  const fits = (place: number): boolean => {
    if (place < earliest || place > latest) return false;
    let index = from;
    while (index < to && lines[place - 1 + index] === pattern[index]) index++;
    budget.charge((index - from) >> 2);
    return index >= to;
  };

  if (headFuzz < 0 && hunk.oldStart <= 1) return fits(1) ? 1 : undefined;
  if (tailFuzz < 0) return fits(latest) ? latest : undefined;
  const nearest = Math.max(earliest, Math.min(guess, latest));
  for (let distance = 0; nearest + distance <= latest || nearest - distance >= earliest; distance++) {
    if (budget.tick()) yield turn;
    if (fits(nearest + distance)) return nearest + distance;
    if (distance > 0 && nearest - distance > consumed && fits(nearest - distance)) return nearest - distance;
  }
  return undefined;
}
