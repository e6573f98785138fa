import { diffLinesLikeGit, type LineChange, splitLines } from "@x/diff";
import type { Budget, Task } from "@x/kernel";

/** Text that both sides agree on, or the two sides of a conflict. Only a style that shows it has the base. */
export type Piece =
  | { readonly agreed: string[]; readonly isChange?: boolean }
  | { ours: string[]; theirs: string[]; readonly base?: string[] };

/** As `merge.conflictStyle` has them. */
export type ConflictStyle = "merge" | "diff3" | "zdiff3";

export interface TextSettings {
  readonly labels: readonly [base: string, ours: string, theirs: string];
  readonly style: ConflictStyle;
  /** What to take in place of a conflict. */
  readonly favours: "ours" | "theirs" | "both" | undefined;
  /** Of a marker. */
  readonly size: number;
}

/** Conflicts with no more than this many lines between them are shown as one. */
const nearby = 3;
const method = { histogram: true, indentHeuristic: false };

/** Merges two descendants of a text. Changes that overlap or touch are a conflict, which is marked with the labels. */
export function* mergeText(
  texts: readonly [base: string, ours: string, theirs: string],
  budget: Budget,
  { labels: [baseLabel, ...labels], style, favours, size }: TextSettings,
): Task<{ text: string; isClean: boolean }> {
  const end = texts.every((text, side) => (side > 0 && !text.includes("\n")) || /^[^\n]*\r\n/.test(text))
    ? "\r\n"
    : "\n";
  const pieces = (yield* mergeLines(texts, budget, style)).map((piece) => {
    if ("agreed" in piece || !favours) return piece;
    return { agreed: favours === "both" ? [asBlock(piece.ours, end), ...piece.theirs] : piece[favours] };
  });
  return {
    text: markConflicts(pieces, labels, { baseLabel, size, end }),
    isClean: pieces.every((piece) => "agreed" in piece),
  };
}

function asBlock(lines: readonly string[], end: string): string {
  return lines.join("").replace(/[^\n]$/, `$&${end}`);
}

export function markConflicts(
  pieces: readonly Piece[],
  labels: readonly [string, string],
  { baseLabel = "", size = 7, end = "\n" } = {},
): string {
  const part = (sign: string, label: string, lines: readonly string[] = []): string =>
    `${sign.repeat(size)}${label && ` ${label}`}${end}${asBlock(lines, end)}`;
  const marked = pieces.flatMap((piece) =>
    "agreed" in piece
      ? piece.agreed
      : [
          part("<", labels[0], piece.ours),
          piece.base ? part("|", baseLabel, piece.base) : "",
          part("=", "", piece.theirs),
          part(">", labels[1]),
        ],
  );
  return marked.join("");
}

export function* mergeLines(
  texts: readonly [base: string, ours: string, theirs: string],
  budget: Budget,
  style: ConflictStyle = "merge",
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
    else if (style === "merge") yield* addConflict(pieces, left, right, budget);
    else pieces.push(...withBase(base.slice(start, end), left, right, style === "zdiff3"));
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

/** Beside its base a conflict stays whole, but for the lines that both sides begin and end with if it is `trimmed`. */
function withBase(base: string[], ours: string[], theirs: string[], isTrimmed: boolean): Piece[] {
  if (ours.join("") === theirs.join("")) return [{ agreed: ours }];
  const most = isTrimmed ? Math.min(ours.length, theirs.length) : 0;
  let [head, tail] = [0, 0];
  while (head < most && ours[head] === theirs[head]) head++;
  while (head + tail < most && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  return [
    { agreed: ours.slice(0, head) },
    { base, ours: middle(ours), theirs: middle(theirs) },
    { agreed: ours.slice(ours.length - tail) },
  ];
}
