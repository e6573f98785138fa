import { counted, displayWidth } from "@x/utility";
import { formatMode } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import type { Comparison } from "./comparison.ts";
import { moves, type Pair, type Quote } from "./pairs.ts";

/** Lines, or for a binary file the bytes after and before. */
export interface Tally {
  readonly pair: Pair;
  readonly isBinary: boolean;
  readonly added: number;
  readonly deleted: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
export const largest = (numbers: readonly number[]): number =>
  numbers.reduce((most, number) => Math.max(most, number), 0);

export function tallyOf(pair: Pair, { isBinary, contents, changes }: Comparison): Tally {
  if (isBinary && pair.old?.id !== pair.now?.id)
    return { pair, isBinary, added: contents[1].length, deleted: contents[0].length };
  const added = sum(changes.map((change) => change.afterEnd - change.afterStart));
  return { pair, isBinary, added, deleted: sum(changes.map((change) => change.beforeEnd - change.beforeStart)) };
}

/** A rename is written as in `src/{old => new}/file`. */
function describeName({ from, path }: Pair, quote: Quote): string {
  if (from === path) return quote(path);
  if (quote(from) !== from || quote(path) !== path) return `${quote(from)} => ${quote(path)}`;
  let head = 0;
  for (let index = 0; index < from.length && from[index] === path[index]; index++)
    if (from[index] === "/") head = index + 1;
  let tail = 0;
  // The two may share the slash that ends the head.
  const longest = Math.min(from.length, path.length) - Math.max(0, head - 1);
  for (let length = 1; length <= longest && from.at(-length) === path.at(-length); length++)
    if (from.at(-length) === "/") tail = length;
  const middle = [from, path].map((name) => name.slice(head, name.length - tail)).join(" => ");
  return head + tail === 0 ? middle : `${from.slice(0, head)}{${middle}}${from.slice(from.length - tail)}`;
}

export function formatTotals(tallies: readonly Tally[]): string {
  const texts = tallies.filter(({ isBinary }) => !isBinary);
  const [added, deleted] = [sum(texts.map((tally) => tally.added)), sum(texts.map((tally) => tally.deleted))];
  const count = tallies.filter(({ pair }) => pair.status !== "U").length;
  const parts = [`${counted(count, "file")} changed`];
  if (count > 0 && (added > 0 || deleted === 0)) parts.push(`${counted(added, "insertion")}(+)`);
  if (count > 0 && (deleted > 0 || added === 0)) parts.push(`${counted(deleted, "deletion")}(-)`);
  return ` ${parts.join(", ")}\n`;
}

export function formatStat(tallies: readonly Tally[], columns: number, quote: Quote): string {
  const names = tallies.map(({ pair }) => describeName(pair, quote));
  const binaries = tallies.filter(({ isBinary }) => isBinary);
  const most = largest(tallies.map(({ isBinary, added, deleted }) => (isBinary ? 0 : added + deleted)));
  const digits = Math.max(String(most).length, binaries.length > 0 ? 3 : 0);
  const width = Math.max(columns, 22 + digits);
  const room = width - digits - 6;
  let nameWidth = largest(names.map(displayWidth));
  let graphWidth = Math.max(most, largest(binaries.map(({ added, deleted }) => `${deleted} -> ${added} bytes`.length)));
  if (nameWidth + graphWidth > room) {
    const share = Math.floor((width * 3) / 8) - digits - 6;
    if (graphWidth > share) graphWidth = Math.max(6, share);
    if (nameWidth > room - graphWidth) nameWidth = room - graphWidth;
    else graphWidth = room - nameWidth;
  }
  const scale = (count: number): number =>
    count === 0 || graphWidth > most ? count : 1 + Math.floor((count * (graphWidth - 1)) / most);
  const figures = ({ pair, isBinary, added, deleted }: Tally): string => {
    if (pair.status === "U") return "Unmerged";
    if (isBinary) return "Bin".padStart(digits) + (added + deleted > 0 ? ` ${deleted} -> ${added} bytes` : "");
    const total = Math.max(scale(added + deleted), added > 0 && deleted > 0 ? 2 : 0);
    const pluses = added < deleted ? scale(added) : total - scale(deleted);
    return `${String(added + deleted).padStart(digits)} ${"+".repeat(pluses)}${"-".repeat(total - pluses)}`.trimEnd();
  };
  return (
    asLines(tallies.map((tally, index) => ` ${fitName(names[index]!, nameWidth)} | ${figures(tally)}`)) +
    formatTotals(tallies)
  );
}

function fitName(name: string, width: number): string {
  let shown = name;
  if (displayWidth(name) > width) {
    const characters = [...name].slice(-width);
    while (displayWidth(characters.join("")) > width - 3) characters.shift();
    shown = `...${characters.slice(Math.max(0, characters.indexOf("/"))).join("")}`;
  }
  return shown + " ".repeat(width - displayWidth(shown));
}

export function formatNumbers({ pair, isBinary, added, deleted }: Tally, quote: Quote, nul: boolean): string {
  const counts = isBinary ? "-\t-\t" : `${added}\t${deleted}\t`;
  if (!nul) return `${counts}${describeName(pair, quote)}\n`;
  return `${counts}${pair.from === pair.path ? "" : `\0${pair.from}\0`}${pair.path}\0`;
}

export function formatSummary(pair: Pair, quote: Quote): string {
  const { status, old, now } = pair;
  const name = describeName(pair, quote);
  if (status === "A") return ` create mode ${formatMode(now)} ${name}\n`;
  if (status === "D") return ` delete mode ${formatMode(old)} ${name}\n`;
  const modeChange = old?.mode === now?.mode ? "" : ` mode change ${formatMode(old)} => ${formatMode(now)}`;
  if (moves[status]) return ` ${moves[status]} ${name} (${pair.similarity}%)\n${modeChange && `${modeChange}\n`}`;
  return modeChange && `${modeChange} ${name}\n`;
}
