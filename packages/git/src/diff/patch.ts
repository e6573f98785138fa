import { formatUnifiedHunk, groupHunks } from "@x/diff";
import { decode, encode } from "@x/kernel";
import { formatBinaryLiteral } from "@x/review";
import { noId } from "../repository/objects.ts";
import { formatMode } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import type { Comparison } from "./comparison.ts";
import type { DiffSettings } from "./options.ts";
import type { Pair, Quote } from "./pairs.ts";

export const withheldNote = "Content withheld: this file is blocked from being read";

/** Empty if the only differences are ignored ones. Without a comparison, the content is withheld. */
export function formatPatch(
  pair: Pair,
  comparison: Comparison | undefined,
  settings: DiffSettings,
  quote: Quote,
  abbreviation: number,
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

  const length = settings.fullIndex || (settings.binary && comparison.isBinary) ? noId.length : abbreviation;
  const ids = [old, now].map((entry) => (entry?.id ?? noId).slice(0, length));
  header.push(`index ${ids.join("..")}${old?.mode === now?.mode ? ` ${formatMode(old)}` : ""}`);
  const labels = [old ? oldName! : "/dev/null", now ? newName! : "/dev/null"];
  if (comparison.isBinary) {
    if (!settings.binary) return asLines([...header, `Binary files ${labels.join(" and ")} differ`]);
    return `${asLines(header)}GIT binary patch\n${comparison.contents.toReversed().map(formatBinaryLiteral).join("")}`;
  }
  if (comparison.changes.length === 0) return notes.length > 0 ? asLines(header) : "";
  // A tab shows where a name with a space ends.
  const [from, to] = labels.map((label) => (label.includes(" ") ? `${label}\t` : label));
  return asLines([...header, `--- ${from}`, `+++ ${to}`]) + formatHunks(comparison, settings.context ?? 3);
}

function notesOn({ old, now, status, from, path, similarity }: Pair, quote: Quote): string[] {
  if (!old) return [`new file mode ${formatMode(now)}`];
  if (!now) return [`deleted file mode ${formatMode(old)}`];
  const notes = old.mode === now.mode ? [] : [`old mode ${formatMode(old)}`, `new mode ${formatMode(now)}`];
  if (status === "R")
    notes.push(`similarity index ${similarity}%`, `rename from ${quote(from)}`, `rename to ${quote(path)}`);
  return notes;
}

export function isHeading(line: string): boolean {
  return /^[A-Za-z_$]/.test(line);
}

function formatHunks({ before, after, changes }: Comparison, context: number): string {
  // Where white space is ignored the two sides' context can differ, and git shows the new side's.
  const shown = [...before];
  let [left, right] = [0, 0];
  for (const change of [...changes, { beforeStart: before.length, beforeEnd: 0, afterEnd: 0 }]) {
    while (left < change.beforeStart) shown[left++] = after[right++]!;
    [left, right] = [change.beforeEnd, change.afterEnd];
  }
  let heading: string | undefined;
  let searched = 0;
  const hunks = groupHunks(changes, before.length, context).map((hunk) => {
    const line = before.slice(searched, hunk.beforeStart).findLast(isHeading);
    if (line)
      heading = decode(encode(line).subarray(0, 80))
        .replace(/[\udc80-\udcff].*/su, "")
        .trimEnd();
    searched = hunk.beforeStart;
    return formatUnifiedHunk(hunk, shown, after, { heading });
  });
  return hunks.join("");
}

/** What `--check` prints. */
export function formatFaults(path: string, { after, before, changes }: Comparison): string {
  let report = "";
  for (const { afterStart, afterEnd } of changes) {
    for (let index = afterStart; index < afterEnd; index++) {
      const line = after[index]!.replace(/\n$/, "");
      if (/^([<=>|])\1{6}(\s|$)/.test(line)) report += `${path}:${index + 1}: leftover conflict marker\n`;
      const faults = whitespaceFaults(line);
      if (faults) report += `${path}:${index + 1}: ${faults}.\n+${line}\n`;
    }
  }
  const textEnd = (lines: readonly string[]): number => lines.findLastIndex((line) => line.trim() !== "") + 1;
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
