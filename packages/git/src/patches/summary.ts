import { quotePath } from "@x/diff";
import { pairOf } from "../diff/pairs.ts";
import { formatSummary, formatTotals, largest, type Tally } from "../diff/stat.ts";
import { modes } from "../repository/trees.ts";
import { asLines } from "../text.ts";
import type { FilePatch, Side } from "./read.ts";

function tallyOf({ old, now, hunks, move, similarity, isBinary = false }: FilePatch): Tally {
  const count = (mark: string): number => hunks.flatMap(({ lines }) => lines).filter((line) => line[0] === mark).length;
  const entryOf = ({ path, mode = modes.file }: Side) => (path ? { mode, id: "" } : undefined);
  const pair = pairOf((now.path ?? old.path)!, entryOf(old), entryOf(now));
  return {
    pair: move ? { ...pair, status: "R", from: old.path!, similarity } : pair,
    isBinary,
    added: count("+"),
    deleted: count("-"),
  };
}

/** `git apply` draws its graph in its own way. */
export function describePatches(
  patches: readonly FilePatch[],
  forms: { stat: boolean; numstat: boolean; summary: boolean },
): string {
  const tallies = patches.map(tallyOf);
  const nameOf = ({ pair }: Tally): string => quotePath(pair.path);
  const nameWidth = Math.min(
    50,
    largest(tallies.flatMap(({ pair }) => [quotePath(pair.from).length, quotePath(pair.path).length])),
  );
  const most = largest(tallies.map(({ added, deleted }) => added + deleted));
  const scale = (count: number): number =>
    most === 0 ? 0 : Math.round((count * Math.min(most, 70 - nameWidth)) / most);
  const graph = (tally: Tally): string => {
    const { isBinary, added, deleted } = tally;
    const name = nameOf(tally);
    const shown = name.length > nameWidth ? `...${name.slice(3 - nameWidth).replace(/^[^/]*(?=\/)/, "")}` : name;
    const bars = "+".repeat(scale(added)).padEnd(scale(added + deleted), "-");
    return ` ${shown.padEnd(nameWidth)} |${isBinary ? "  Bin" : `${String(added + deleted).padStart(5)} ${bars}`}`;
  };
  const numbers = (tally: Tally): string =>
    `${tally.isBinary ? "-\t-" : `${tally.added}\t${tally.deleted}`}\t${nameOf(tally)}`;
  return [
    forms.stat ? asLines(tallies.map(graph)) + formatTotals(tallies) : "",
    forms.numstat ? asLines(tallies.map(numbers)) : "",
    forms.summary ? tallies.map(({ pair }) => formatSummary(pair, String)).join("") : "",
  ].join("");
}
