import { type Budget, type Task, turn } from "@x/kernel";
import { collect, type DiffOptions, type LineChange } from "./changes.ts";
import { type Classes, classesOf } from "./classes.ts";
import { markEdits, type Side } from "./edits.ts";
import { markByHistogram, part } from "./histogram.ts";
import { chooseByIndent } from "./indent.ts";
import type { LineList } from "./lines.ts";
import { roughRoot } from "./set-aside.ts";
import { slideRuns } from "./slide.ts";

/** How many lines around a frequent one are looked at. */
const reach = 100;
/** The rounds after which git settles for a good cut. */
const patience = 256;

export interface GitDiffOptions extends Pick<DiffOptions, "key"> {
  /** git's merges use this algorithm. */
  readonly histogram?: boolean | undefined;
  /** Place a change that could stand in several places by the text's indentation. On unless turned off. */
  readonly indentHeuristic?: boolean | undefined;
}

/** As `diffLines`, but where several answers are equally short it gives git's, not GNU's. */
export function* diffLinesLikeGit(
  before: LineList,
  after: LineList,
  budget: Budget,
  { key, histogram, indentHeuristic = true }: GitDiffOptions = {},
): Task<LineChange[]> {
  const classes = classesOf(before, after, key, budget);
  const [old, now] = yield* sidesOf(classes, before.length, after.length, !key && !histogram, budget);
  const byMyers = (one: Side, other: Side): Task<void> => markByMyers(one, other, classes.size + 1, budget);
  yield* histogram ? markByHistogram(old, now, budget, byMyers) : byMyers(old, now);
  slideRuns(old.lines, old.changed, now.changed, budget, indentHeuristic ? chooseByIndent(before, budget) : undefined);
  slideRuns(now.lines, now.changed, old.changed, budget, indentHeuristic ? chooseByIndent(after, budget) : undefined);
  return collect(old.changed, now.changed, 0);
}

/**
 * Myers's search changes none of the lines that both texts begin and end with, and asks of them only whether they equal
 * one in between. So if the texts are `trimmed`, most of a file is never hashed.
 */
function* sidesOf(
  classes: Classes,
  before: number,
  after: number,
  isTrimmed: boolean,
  budget: Budget,
): Task<[Side, Side]> {
  const most = isTrimmed ? Math.min(before, after) : 0;
  let [head, tail] = [0, 0];
  while (head < most && classes.areIdentical(head, head)) head++;
  while (head + tail < most && classes.areIdentical(before - 1 - tail, after - 1 - tail)) tail++;
  if (budget.tick(head + tail)) yield turn;
  const left = yield* classes.classify("before", head, before - tail);
  const right = yield* classes.classify("after", head, after - tail);
  const [first, last] = [classes.recognize(0, head), classes.recognize(before - tail, before)];
  const sideOf = (middle: Int32Array): Side => {
    const lines = new Int32Array(head + middle.length + tail);
    lines.set(first);
    lines.set(middle, head);
    lines.set(last, head + middle.length);
    return { lines, changed: new Uint8Array(lines.length) };
  };
  return [sideOf(left), sideOf(right)];
}

function markByMyers(old: Side, now: Side, classCount: number, budget: Budget): Task<void> {
  const [before, after] = [old.lines.length, now.lines.length];
  const shorter = Math.min(before, after);
  let head = 0;
  while (head < shorter && old.lines[head] === now.lines[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.lines[before - 1 - tail] === now.lines[after - 1 - tail]) tail++;
  old.changed.set(setAside(old.lines, now.lines, classCount, head, tail));
  now.changed.set(setAside(now.lines, old.lines, classCount, head, tail));
  return markEdits(part(old, head, before - tail), part(now, head, after - tail), false, budget, patience);
}

/** Marks the lines that the other side lacks, and frequent ones that have mostly such lines on both sides. */
function setAside(lines: Int32Array, others: Int32Array, classCount: number, head: number, tail: number): Uint8Array {
  const counts = new Int32Array(classCount);
  for (let index = 0; index < others.length; index++) counts[others[index]!]!++;
  const many = Math.min(1024, 2 * roughRoot(lines.length));
  const end = lines.length - tail;
  const survey = (from: number, step: number): { unmatched: number; frequent: number } => {
    const run = { unmatched: 0, frequent: 1 };
    for (let index = from + step; index >= head && index < end && Math.abs(index - from) <= reach; index += step) {
      const count = counts[lines[index]!]!;
      if (count > 0 && count < many) break;
      run[count === 0 ? "unmatched" : "frequent"]++;
    }
    return run;
  };
  const marks = new Uint8Array(lines.length);
  for (let index = head; index < end; index++) {
    const count = counts[lines[index]!]!;
    if (count === 0) marks[index] = 1;
    if (count < many) continue;
    const [above, below] = [survey(index, -1), survey(index, 1)];
    const isLost = 3 * (above.frequent + below.frequent) < above.unmatched + below.unmatched;
    if (isLost && above.unmatched > 0 && below.unmatched > 0) marks[index] = 1;
  }
  return marks;
}
