import { type Budget, type Task, turn } from "@x/kernel";
import type { Side } from "./edits.ts";

/** Lines that occur more often than this anchor nothing. */
const mostOccurrences = 64;

interface Run {
  readonly left: number;
  readonly right: number;
  readonly length: number;
}

export function part({ lines, changed }: Side, start: number, end?: number): Side {
  return { lines: lines.subarray(start, end), changed: changed.subarray(start, end) };
}

/**
 * Matches the common run that has the rarest line, and then does the same above and below it. Parts that have only
 * frequent lines in common are left to `fallBack`.
 */
export function* markByHistogram(
  before: Side,
  after: Side,
  budget: Budget,
  fallBack: (old: Side, now: Side) => Task<void>,
): Task<void> {
  const pending = [[before, after] as const];
  for (const [old, now] of pending) {
    const run = yield* findAnchor(old.lines, now.lines, budget);
    if (run === "none") for (const { changed } of [old, now]) changed.fill(1);
    else if (run === "frequent") yield* fallBack(old, now);
    else {
      pending.push(
        [part(old, 0, run.left), part(now, 0, run.right)],
        [part(old, run.left + run.length), part(now, run.right + run.length)],
      );
    }
  }
}

function* findAnchor(old: Int32Array, now: Int32Array, budget: Budget): Task<Run | "frequent" | "none"> {
  const places = new Map<number, number[]>();
  for (const [index, line] of old.entries()) if (!places.get(line)?.push(index)) places.set(line, [index]);
  if (budget.tick((old.length + now.length) >> 2)) yield turn;
  let best: Run | undefined;
  let rarest = mostOccurrences;
  for (let start = 0, next = 1; start < now.length; start = next++) {
    const candidates = places.get(now[start]!) ?? [];
    let covered = 0;
    for (const place of candidates.length > rarest ? [] : candidates) {
      if (place < covered) continue;
      let [left, right, length, rarity] = [place, start, 0, candidates.length];
      for (; left > 0 && right > 0 && old[left - 1] === now[right - 1]; left--) right--;
      for (; left + length < old.length && old[left + length] === now[right + length]; length++) {
        rarity = Math.min(rarity, places.get(old[left + length]!)!.length);
      }
      if (budget.tick(1 + (length >> 2))) yield turn;
      covered = left + length;
      next = Math.max(next, right + length);
      if (length <= (best?.length ?? 0) && rarity >= rarest) continue;
      best = { left, right, length };
      rarest = rarity;
    }
  }
  return best ?? (now.some((line) => places.has(line)) ? "frequent" : "none");
}
