import type { Budget } from "@x/kernel";
import type { LineList } from "./lines.ts";

/** The weights are git's, since they decide where a hunk begins. */
const weights = { startOfFile: 1, endOfFile: 21, blank: -30, blankBelow: 6, depth: 60 };
const limits = { indent: 200, blanks: 20, slide: 100 };
const none = -1;

/** Of the places where a run of changed lines could end, picks the one at which it best follows the text's blocks. */
export function chooseByIndent(
  lines: LineList,
  budget: Budget,
): (earliest: number, latest: number, length: number) => number {
  return (earliest, latest, length) => {
    let best: { end: number; depth: number; penalty: number } | undefined;
    for (let end = Math.max(earliest, latest - length - 1, latest - limits.slide); end <= latest; end++) {
      budget.charge(4);
      const [top, bottom] = [scoreCut(lines, end - length), scoreCut(lines, end)];
      const depth = top.depth + bottom.depth;
      const penalty = top.penalty + bottom.penalty;
      if (!best || weights.depth * Math.sign(depth - best.depth) + penalty <= best.penalty)
        best = { end, depth, penalty };
    }
    return best!.end;
  };
}

function indentOf(line = ""): number {
  let width = 0;
  for (const character of line) {
    if (character === " ") width++;
    else if (character === "\t") width += 8 - (width % 8);
    else if (character !== "\n" && character !== "\r") return width;
    if (width >= limits.indent) return limits.indent;
  }
  return none;
}

/** The indent of the nearest line in one direction that is not blank, and the number of blank ones before it. */
function nearestText(lines: LineList, from: number, step: number): { indent: number; blanks: number } {
  for (let blanks = 0; blanks < limits.blanks; blanks++) {
    const index = from + step * (blanks + 1);
    const line = index < 0 ? undefined : lines.at(index);
    const indent = indentOf(line);
    if (line === undefined || indent !== none) return { indent, blanks };
  }
  return { indent: 0, blanks: limits.blanks };
}

/** How bad a cut just above a line is. */
function scoreCut(lines: LineList, line: number): { depth: number; penalty: number } {
  const own = indentOf(lines.at(line));
  const [above, below] = [nearestText(lines, line, -1), nearestText(lines, line, 1)];
  const blanksBelow = own === none ? 1 + below.blanks : 0;
  const blanks = above.blanks + blanksBelow;
  const depth = own === none ? below.indent : own;
  let penalty = weights.blank * blanks + weights.blankBelow * blanksBelow;
  if (line === 0) penalty += weights.startOfFile;
  if (line >= lines.length) penalty += weights.endOfFile;
  if (depth === none || above.indent === none || depth === above.indent) return { depth, penalty };
  if (depth > above.indent) return { depth, penalty: penalty + (blanks > 0 ? 10 : -4) };
  const opensBlock = below.indent > depth;
  return { depth, penalty: penalty + (blanks > 0 ? 17 : opensBlock ? 24 : 23) };
}
