import type { Budget, Task } from "@x/kernel";
import { diffLines } from "./changes.ts";
import { groupHunks, type Hunk } from "./hunks.ts";
import { type LineList, splitLines } from "./lines.ts";

/** A line behind its mark, with the note that a last line without a newline gets. */
export function formatLine(mark: string, line: string): string {
  return line.endsWith("\n") ? mark + line : `${mark}${line}\n\\ No newline at end of file\n`;
}

function formatRange(start: number, end: number): string {
  if (end === start) return `${start},0`;
  return end === start + 1 ? `${end}` : `${start + 1},${end - start}`;
}

/** The `@@` line, ending in `heading` if there is one, and the hunk's lines. */
export function formatUnifiedHunk(
  hunk: Hunk,
  before: LineList,
  after: LineList,
  { heading, format = formatLine }: { heading?: string | undefined; format?: typeof formatLine } = {},
): string {
  const ranges = `-${formatRange(hunk.beforeStart, hunk.beforeEnd)} +${formatRange(hunk.afterStart, hunk.afterEnd)}`;
  let text = `@@ ${ranges} @@${heading === undefined ? "" : ` ${heading}`}\n`;
  let next = hunk.beforeStart;
  for (const change of hunk.changes) {
    for (; next < change.beforeStart; next++) text += format(" ", before.at(next)!);
    for (; next < change.beforeEnd; next++) text += format("-", before.at(next)!);
    for (let index = change.afterStart; index < change.afterEnd; index++) text += format("+", after.at(index)!);
  }
  for (; next < hunk.beforeEnd; next++) text += format(" ", before.at(next)!);
  return text;
}

/** What `diff -U context` prints after its two lines of names. It is empty if the texts are equal. */
export function* unifiedDiff(beforeText: string, afterText: string, budget: Budget, context = 3): Task<string> {
  const before = splitLines(beforeText);
  const after = splitLines(afterText);
  const changes = yield* diffLines(before, after, budget, { horizon: context });
  const hunks = groupHunks(changes, before.length, context);
  return hunks.map((hunk) => formatUnifiedHunk(hunk, before, after)).join("");
}
