import { diffLinesLikeGit, splitLines } from "@x/diff";
import { type Budget, decode, type Task } from "@x/kernel";
import { noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, formatMode } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { asLines, isBinary } from "../text.ts";
import { compareLines } from "./comparison.ts";
import { isHeading } from "./headings.ts";
import { contentOf, quotingOf } from "./pairs.ts";
import { withheldNote } from "./patch.ts";

/** A file that differs from each of its parents. */
export interface Merged {
  readonly path: string;
  /** Its names in the parents, if it was renamed. */
  readonly formerPaths?: readonly string[];
  readonly parents: readonly (Entry | undefined)[];
  readonly result: Entry | undefined;
}

/** A line of the result, or the place after the last. Sets of parents are bits. */
interface Row {
  readonly text: string | undefined;
  /** The parents that lack this line. */
  added: number;
  /** Lines that some parents have just above this one. */
  lost: { readonly text: string; parents: number }[];
}

/** git's `--cc`: only the hunks in which the result did not simply take one side. A conflict has no id yet. */
export function* formatCombined(
  repository: Repository,
  { path, formerPaths = [], parents, result }: Merged,
  isConflict: boolean,
  context = 3,
): Task<string> {
  const { objects, process } = repository;
  const quote = yield* quotingOf(repository);
  const contents: Uint8Array[] = [];
  for (const entry of [result, ...parents]) contents.push(yield* contentOf(objects, entry));
  const ids: string[] = [];
  for (const entry of [isConflict ? undefined : result, ...parents]) ids.push(yield* objects.short(entry?.id ?? noId));
  const header = [`diff --cc ${quote(path)}`, `index ${ids.slice(1).join()}..${ids[0]}`];
  const isNew = parents.every((parent) => !parent);
  const hasNewMode = parents.some((parent) => parent?.mode !== result?.mode);
  const oldModes = parents.map(formatMode).join();
  if (isNew) header.push(`new file mode ${formatMode(result)}`);
  else if (hasNewMode)
    header.push(result ? `mode ${oldModes}..${formatMode(result)}` : `deleted file mode ${oldModes}`);
  if ([path, ...formerPaths].some(visibilityOf(repository).isBlocked)) return asLines([...header, withheldNote]);
  if (contents.some(isBinary)) return asLines([...header, "Binary files differ"]);

  const rows = yield* combine(contents[0]!, contents.slice(1), process.budget);
  const hunks = result ? formatHunks(rows, chooseHunks(rows, parents.length, context), parents.length, context) : "";
  if (hunks === "" && !hasNewMode && !isConflict) return "";
  return (
    asLines([
      ...header,
      `--- ${isNew ? "/dev/null" : quote(`a/${path}`)}`,
      `+++ ${result ? quote(`b/${path}`) : "/dev/null"}`,
    ]) + hunks
  );
}

function* combine(result: Uint8Array, sides: readonly Uint8Array[], budget: Budget): Task<Row[]> {
  const rows: Row[] = [...splitLines(decode(result)), undefined].map((text) => ({ text, added: 0, lost: [] }));
  for (const [parent, side] of sides.entries()) {
    const bit = 1 << parent;
    const { before, changes } = yield* compareLines(side, result, budget, { hasContext: false });
    for (const change of changes) {
      for (const row of rows.slice(change.afterStart, change.afterEnd)) row.added |= bit;
      const row = rows[change.afterStart]!;
      const lost = before.slice(change.beforeStart, change.beforeEnd);
      const known = row.lost;
      const differences = yield* diffLinesLikeGit(
        known.map(({ text }) => text),
        lost,
        budget,
      );
      for (const line of known) line.parents |= bit;
      for (const { beforeStart, beforeEnd, afterStart, afterEnd } of differences.reverse()) {
        for (const line of known.slice(beforeStart, beforeEnd)) line.parents &= ~bit;
        const own = lost.slice(afterStart, afterEnd).map((text) => ({ text, parents: bit }));
        row.lost = [...row.lost.slice(0, beforeEnd), ...own, ...row.lost.slice(beforeEnd)];
      }
    }
  }
  return rows;
}

/** Rows from `start` up to `end`. Lost lines are shown only from `first`, where the context ends. */
interface Span {
  readonly start: number;
  readonly first: number;
  end: number;
}

function chooseHunks(rows: readonly Row[], parentCount: number, context: number): Span[] {
  const groups: { first: number; last: number; end: number; sets: Set<number> }[] = [];
  for (const [index, { added, lost }] of rows.entries()) {
    if (added === 0 && lost.length === 0) continue;
    const open = groups.at(-1);
    if (!open || (index > open.last + 1 && index >= open.end + context))
      groups.push({ first: index, last: 0, end: 0, sets: new Set() });
    const group = groups.at(-1)!;
    group.last = index;
    // A row that only has lost lines above it is itself context.
    group.end = added === 0 ? index : index + 1;
    for (const set of [added, ...lost.map(({ parents }) => parents)]) if (set !== 0) group.sets.add(set);
  }
  const spans: Span[] = [];
  for (const { first, last: lastRow, end, sets } of groups) {
    if (sets.size === 1 && !sets.has(2 ** parentCount - 1)) continue;
    const last = spans.at(-1);
    const reach = Math.min(rows.length, Math.max(end + context, lastRow + 1));
    if (last && first - context <= last.end) last.end = reach;
    else spans.push({ start: Math.max(0, first - context), first, end: reach });
  }
  return spans;
}

function formatHunks(rows: readonly Row[], spans: readonly Span[], parentCount: number, context: number): string {
  const bits = Array.from({ length: parentCount }, (_, parent) => 1 << parent);
  const count = (part: readonly Row[], bit: number): number =>
    part.reduce(
      (sum, { text, added, lost }) =>
        sum + Number(text !== undefined && !(added & bit)) + lost.filter(({ parents }) => parents & bit).length,
      0,
    );
  const line = (set: number, mark: string, text: string): string =>
    `${bits.map((bit) => (set & bit ? mark : " ")).join("")}${text.replace(/\n$/, "")}\n`;
  const fence = "@".repeat(parentCount + 1);
  const passed = [...bits, 0].map(() => 1);
  let [text, next] = ["", 0];
  for (const { start, first, end } of spans) {
    const [skipped, shown] = [rows.slice(next, start), rows.slice(start, end)];
    const isHidden = (row: Row): boolean => row.text === undefined || (context === 0 && row.added === 0);
    const hidden = shown.filter((row) => row.text !== undefined && isHidden(row)).length;
    const ranges = [...bits, 0].map((bit, side) => {
      const [from, length] = [passed[side]! + count(skipped, bit), count(shown, bit)];
      passed[side] = from + length;
      return `${bit === 0 ? "+" : "-"}${from},${length - hidden}`;
    });
    // git drops the last character of this heading.
    const heading = skipped
      .findLast((row) => isHeading(row.text ?? ""))
      ?.text?.slice(0, 40)
      .trimEnd()
      .slice(0, -1);
    text += `${fence} ${ranges.join(" ")} ${fence}${heading ? ` ${heading}` : ""}\n`;
    for (const [offset, row] of shown.entries()) {
      if (start + offset >= first) text += row.lost.map((lost) => line(lost.parents, "-", lost.text)).join("");
      if (!isHidden(row)) text += line(row.added, "+", row.text!);
    }
    next = end;
  }
  return text;
}
