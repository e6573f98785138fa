import { type Hunk, newLines, oldLines, runsOf } from "./hunk.ts";
import type { Version } from "./read-patch.ts";

function unifiedRange(start: number, count: number): string {
  if (count === 0) return `${start - 1},0`;
  return count === 1 ? `${start}` : `${start},${count}`;
}

function contextRange(start: number, count: number): string {
  if (count === 0) return "0";
  return count === 1 ? `${start}` : `${start},${start + count - 1}`;
}

const terminated = (text: string): string => (text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`);

function formatUnified(hunk: Hunk): string {
  const before = unifiedRange(hunk.oldStart, oldLines(hunk).length);
  const after = unifiedRange(hunk.newStart, newLines(hunk).length);
  const lines = runsOf(hunk.lines).flatMap((run) => run.map(({ mark, text }) => mark + terminated(text)));
  return `@@ -${before} +${after} @@${hunk.heading}\n${lines.join("")}`;
}

function formatContext(hunk: Hunk): string {
  const side = (omitted: string): string[] =>
    runsOf(hunk.lines).flatMap((run) => {
      const replaces = run[0]!.mark !== run.at(-1)!.mark;
      const lines = run.filter(({ mark }) => mark !== omitted);
      return lines.map(({ mark, text }) => `${replaces ? "!" : mark} ${terminated(text)}`);
    });
  const before = side("+");
  const after = side("-");
  return [
    `***************${hunk.heading}\n`,
    `*** ${contextRange(hunk.oldStart, before.length)} ****\n${before.join("")}`,
    `--- ${contextRange(hunk.newStart, after.length)} ----\n${after.join("")}`,
  ].join("");
}

/** The hunks that did not apply, as a patch of their own. */
export function formatRejects(hunks: readonly Hunk[], versions: readonly Version[], isUnified: boolean): string {
  const marks = isUnified ? ["---", "+++"] : ["***", "---"];
  const header = versions.map(({ name = "/dev/null", stamp = "" }, index) => `${marks[index]} ${name}${stamp}\n`);
  return [...header, ...hunks.map(isUnified ? formatUnified : formatContext)].join("");
}
