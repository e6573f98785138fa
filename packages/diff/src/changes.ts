import { type Budget, type Task, turn } from "@x/kernel";
import { classesOf } from "./classes.ts";
import { markEdits } from "./edits.ts";
import type { LineList } from "./lines.ts";
import { setAside } from "./set-aside.ts";
import { slideRuns } from "./slide.ts";

/** A run of lines that gives way to another. Lines count from 0, ends are exclusive, and either run may be empty. */
export interface LineChange {
  readonly beforeStart: number;
  readonly beforeEnd: number;
  readonly afterStart: number;
  readonly afterEnd: number;
}

export interface DiffOptions {
  /** Find the fewest changes, however long it takes. Only the budget bounds that. */
  readonly minimal?: boolean | undefined;
  /** How far a change may slide into the common head and tail. GNU diff uses the number of context lines. */
  readonly horizon?: number | undefined;
  /** Lines with the same key are equal. */
  readonly key?: ((line: string) => string) | undefined;
}

/** The changes that turn `before` into `after`, in order. */
export function* diffLines(
  before: LineList,
  after: LineList,
  budget: Budget,
  { minimal = false, horizon = 0, key }: DiffOptions = {},
): Task<LineChange[]> {
  const classes = classesOf(before, after, key, budget);
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && classes.areIdentical(head, head)) head++;
  head = Math.max(0, head - horizon);
  let tail = 0;
  while (head + tail < shorter && classes.areIdentical(before.length - 1 - tail, after.length - 1 - tail)) tail++;
  tail = Math.max(0, tail - horizon);
  if (budget.tick(head + tail)) yield turn;

  const left = yield* classes.classify("before", head, before.length - tail);
  const right = yield* classes.classify("after", head, after.length - tail);
  const removed = minimal ? new Uint8Array(left.length) : setAside(left, right, classes.size);
  const added = minimal ? new Uint8Array(right.length) : setAside(right, left, classes.size);
  yield* markEdits({ lines: left, changed: removed }, { lines: right, changed: added }, minimal, budget);
  slideRuns(left, removed, added, budget);
  slideRuns(right, added, removed, budget);
  return collect(removed, added, head);
}

export function collect(removed: Uint8Array, added: Uint8Array, offset: number): LineChange[] {
  const changes: LineChange[] = [];
  for (let left = 0, right = 0; left < removed.length || right < added.length; left++, right++) {
    if (!removed[left] && !added[right]) continue;
    const beforeStart = offset + left;
    const afterStart = offset + right;
    while (removed[left]) left++;
    while (added[right]) right++;
    changes.push({ beforeStart, beforeEnd: offset + left, afterStart, afterEnd: offset + right });
  }
  return changes;
}
