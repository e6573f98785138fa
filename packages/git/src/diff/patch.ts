import { formatUnifiedHunk, groupHunks, type LineList } from "@x/diff";
import { decode, encode } from "@x/kernel";
import { formatBinaryLiteral } from "@x/review";
import { noId } from "../repository/objects.ts";
import { formatMode } from "../repository/trees.ts";
import { asLines, trimLine } from "../text.ts";
import type { Comparison, LineComparison } from "./comparison.ts";
import type { HeadingRule } from "./headings.ts";
import type { DiffSettings } from "./options.ts";
import { moves, type Pair, type Quote } from "./pairs.ts";

export const withheldNote = "Content withheld: this file is blocked from being read";

export interface PatchStyle {
  readonly quote: Quote;
  /** Of the old side and the new. */
  readonly shortIds: readonly string[];
  readonly headingOf: HeadingRule;
}

/** Empty if the only differences are ignored ones. Without a comparison, the content is withheld. */
export function formatPatch(
  pair: Pair,
  comparison: Comparison | undefined,
  settings: DiffSettings,
  { quote, shortIds, headingOf }: PatchStyle,
): string {
  const { old, now } = pair;
  const prefixes = settings.noPrefix ? ["", ""] : [settings.oldPrefix, settings.newPrefix];
  if (settings.reverse) prefixes.reverse();
  const [oldName, newName] = [old ? pair.from : pair.path, now ? pair.path : pair.from].map((path, side) =>
    quote(prefixes[side] + path.replace(/^\//, "")),
  );
  const notes = notesOn(pair, quote);
  const header = [`diff --git ${oldName} ${newName}`, ...notes];
  if (old?.id === now?.id) return asLines(header);
  if (!comparison) return asLines([...header, withheldNote]);

  const isFull = settings.fullIndex || (settings.binary && comparison.isBinary);
  const ids = isFull ? [old, now].map((entry) => entry?.id ?? noId) : shortIds;
  header.push(`index ${ids.join("..")}${old?.mode === now?.mode ? ` ${formatMode(old)}` : ""}`);
  const labels = [old ? oldName! : "/dev/null", now ? newName! : "/dev/null"];
  if (comparison.isBinary) {
    if (!settings.binary) return asLines([...header, `Binary files ${labels.join(" and ")} differ`]);
    return `${asLines(header)}GIT binary patch\n${comparison.contents.toReversed().map(formatBinaryLiteral).join("")}`;
  }
  if (comparison.changes.length === 0) return notes.length > 0 ? asLines(header) : "";
  // A tab shows where a name with a space ends.
  const [from, to] = labels.map((label) => (label.includes(" ") ? `${label}\t` : label));
  return asLines([...header, `--- ${from}`, `+++ ${to}`]) + formatHunks(comparison, settings, headingOf);
}

function notesOn({ old, now, status, from, path, similarity }: Pair, quote: Quote): string[] {
  if (!old) return [`new file mode ${formatMode(now)}`];
  if (!now) return [`deleted file mode ${formatMode(old)}`];
  const notes = old.mode === now.mode ? [] : [`old mode ${formatMode(old)}`, `new mode ${formatMode(now)}`];
  const move = moves[status];
  if (move) notes.push(`similarity index ${similarity}%`, `${move} from ${quote(from)}`, `${move} to ${quote(path)}`);
  return notes;
}

function formatHunks(
  { before, after, changes }: Comparison,
  { context = 3, spaces }: DiffSettings,
  headingOf: HeadingRule,
): string {
  const shown = spaces ? withNewContext({ before, after, changes }) : before;
  let heading: string | undefined;
  let searched = 0;
  const hunks = groupHunks(changes, before.length, context).map((hunk) => {
    let found: string | undefined;
    for (let index = hunk.beforeStart - 1; index >= searched && found === undefined; index--)
      found = headingOf(before.at(index)!);
    if (found !== undefined)
      heading = trimLine(decode(encode(found).subarray(0, 80)).replace(/[\udc80-\udcff].*/su, ""));
    searched = hunk.beforeStart;
    return formatUnifiedHunk(hunk, shown, after, { heading });
  });
  return hunks.join("");
}

/** Where white space is ignored the two sides' context can differ, and git shows the new side's. */
function withNewContext({ before, after, changes }: LineComparison): string[] {
  const [shown, news] = [before.slice(0, before.length), after.slice(0, after.length)];
  let [left, right] = [0, 0];
  for (const change of [...changes, { beforeStart: before.length, beforeEnd: 0, afterEnd: 0 }]) {
    while (left < change.beforeStart) shown[left++] = news[right++]!;
    [left, right] = [change.beforeEnd, change.afterEnd];
  }
  return shown;
}

/** What `--check` prints. */
export function formatFaults(path: string, { after, before, changes }: Comparison): string {
  let report = "";
  for (const { afterStart, afterEnd } of changes) {
    for (let index = afterStart; index < afterEnd; index++) {
      const line = after.at(index)!.replace(/\n$/, "");
      if (/^([<=>|])\1{6}(\s|$)/.test(line)) report += `${path}:${index + 1}: leftover conflict marker\n`;
      const faults = whitespaceFaults(line);
      if (faults) report += `${path}:${index + 1}: ${faults}.\n+${line}\n`;
    }
  }
  const textEnd = (lines: LineList): number =>
    lines.slice(0, lines.length).findLastIndex((line) => line.trim() !== "") + 1;
  const hasNewBlanks = after.length - textEnd(after) > before.length - textEnd(before);
  return hasNewBlanks ? `${report}${path}:${textEnd(after) + 1}: new blank line at EOF.\n` : report;
}

function whitespaceFaults(line: string): string {
  const faults = [
    /[ \t\r]$/.test(line) && "trailing whitespace",
    /^[ \t]* \t/.test(line.trimEnd()) && "space before tab in indent",
  ];
  return faults.filter(Boolean).join(", ");
}
