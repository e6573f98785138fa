import { diffLinesLikeGit, type LineChange, splitLines } from "@x/diff";
import type { Budget, Task } from "@x/kernel";

/** Text that both sides agree on, or the two sides of a conflict. */
export type Piece = { readonly agreed: string[]; readonly isChange?: boolean } | { ours: string[]; theirs: string[] };

/** Conflicts with no more than this many lines between them are shown as one. */
const nearby = 3;
const method = { histogram: true, indentHeuristic: false };

/** Merges two descendants of a text. Changes that overlap or touch are a conflict, which is marked with the labels. */
export function* mergeText(
  texts: readonly [base: string, ours: string, theirs: string],
  labels: readonly [string, string],
  budget: Budget,
): Task<{ text: string; isClean: boolean }> {
  const pieces = yield* mergeLines(texts, budget);
  return { text: markConflicts(pieces, labels), isClean: pieces.every((piece) => "agreed" in piece) };
}

export function markConflicts(pieces: readonly Piece[], labels: readonly [string, string]): string {
  const block = (lines: readonly string[]): string => lines.join("").replace(/[^\n]$/, "$&\n");
  const marked = pieces.map((piece) =>
    "agreed" in piece
      ? piece.agreed.join("")
      : `<<<<<<< ${labels[0]}\n${block(piece.ours)}=======\n${block(piece.theirs)}>>>>>>> ${labels[1]}\n`,
  );
  return marked.join("");
}

export function* mergeLines(
  texts: readonly [base: string, ours: string, theirs: string],
  budget: Budget,
): Task<Piece[]> {
  const [base, ours, theirs] = texts.map(splitLines) as [string[], string[], string[]];
  const edits: (LineChange & { side: number })[] = [];
  for (const [side, lines] of [ours, theirs].entries()) {
    for (const change of yield* diffLinesLikeGit(base, lines, budget, method)) edits.push({ ...change, side });
  }
  edits.sort((one, other) => one.beforeStart - other.beforeStart);

  const pieces: Piece[] = [];
  /** How far each side's line numbers are ahead of the base's. */
  const shifts = [0, 0];
  let end = 0;
  for (let next = 0; next < edits.length; ) {
    const start = edits[next]!.beforeStart;
    pieces.push({ agreed: base.slice(end, start) });
    const starts = shifts.map((shift) => start + shift);
    const sides = new Set<number>();
    for (end = start; next < edits.length && edits[next]!.beforeStart <= end; next++) {
      const { side, beforeEnd, afterEnd } = edits[next]!;
      sides.add(side);
      shifts[side] = afterEnd - beforeEnd;
      end = Math.max(end, beforeEnd);
    }
    const [left, right] = [ours, theirs].map((lines, side) => lines.slice(starts[side], end + shifts[side]!)) as [
      string[],
      string[],
    ];
    if (sides.size === 1) pieces.push({ agreed: sides.has(0) ? left : right, isChange: true });
    else yield* addConflict(pieces, left, right, budget);
  }
  pieces.push({ agreed: base.slice(end) });
  return pieces;
}

/** What the two sides have in common is no part of the conflict. */
function* addConflict(pieces: Piece[], left: string[], right: string[], budget: Budget): Task<void> {
  let next = 0;
  for (const { beforeStart, beforeEnd, afterStart, afterEnd } of yield* diffLinesLikeGit(left, right, budget, method)) {
    pieces.push({ agreed: left.slice(next, beforeStart) });
    next = beforeEnd;
    const conflict = { ours: left.slice(beforeStart, beforeEnd), theirs: right.slice(afterStart, afterEnd) };
    const place = pieces.findLastIndex((piece) => !("agreed" in piece) || piece.isChange);
    const previous = pieces[place];
    const between = pieces.slice(place + 1).flatMap((piece) => ("agreed" in piece ? piece.agreed : []));
    if (previous && "ours" in previous && between.length <= nearby) {
      pieces.length = place + 1;
      for (const side of ["ours", "theirs"] as const)
        previous[side] = [...previous[side], ...between, ...conflict[side]];
    } else pieces.push(conflict);
  }
  pieces.push({ agreed: left.slice(next) });
}
