import { formatGitPatch, formatUnifiedHunk, groupHunks, type LineList, type PatchBody } from "@x/diff";
import { decode, encode } from "@x/kernel";
import { noId } from "../repository/objects.ts";
import { trimLine } from "../text.ts";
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
  const { old, now, status, similarity } = pair;
  const prefixes = settings.noPrefix ? ["", ""] : [settings.oldPrefix, settings.newPrefix];
  const sides = { old: old && { path: pair.from, mode: old.mode }, now: now && { path: pair.path, mode: now.mode } };
  const format = (body?: PatchBody, ids?: readonly string[]): string =>
    formatGitPatch(
      { ...sides, move: moves[status], similarity, ids, body },
      { prefixes: settings.reverse ? prefixes.toReversed() : prefixes, quote },
    );
  if (old?.id === now?.id) return format();
  if (!comparison) return format({ kind: "note", note: withheldNote });
  const isFull = settings.fullIndex || (settings.binary && comparison.isBinary);
  const ids = isFull ? [old, now].map((entry) => entry?.id ?? noId) : shortIds;
  if (!comparison.isBinary) return format({ kind: "hunks", hunks: formatHunks(comparison, settings, headingOf) }, ids);
  return format({ kind: "binary", contents: settings.binary ? comparison.contents.toReversed() : undefined }, ids);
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
