import { type Budget, type Task, turn } from "@x/kernel";
import { markEdits } from "./edits.ts";
import { setAside } from "./set-aside.ts";
import { slideRuns } from "./slide.ts";

/** A run of lines that gives way to another. Lines count from 0, ends are exclusive, and either run may be empty. */
export interface Change {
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

/** Each line keeps its newline, so that a last line without one differs from a line with one. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

/** The changes that turn `before` into `after`, in order. */
export function* diffLines(
  before: readonly string[],
  after: readonly string[],
  budget: Budget,
  { minimal = false, horizon = 0, key }: DiffOptions = {},
): Task<Change[]> {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  head = Math.max(0, head - horizon);
  let tail = 0;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  tail = Math.max(0, tail - horizon);
  if (budget.tick(head + tail)) yield turn;

  const classes = new Map<string, number>();
  const left = yield* classify(before.slice(head, before.length - tail), classes, key, budget);
  const right = yield* classify(after.slice(head, after.length - tail), classes, key, budget);
  const removed = minimal ? new Uint8Array(left.length) : setAside(left, right, classes.size);
  const added = minimal ? new Uint8Array(right.length) : setAside(right, left, classes.size);
  yield* markEdits({ lines: left, changed: removed }, { lines: right, changed: added }, minimal, budget);
  slideRuns(left, removed, added, budget);
  slideRuns(right, added, removed, budget);
  return collect(removed, added, head);
}

/** Gives equal lines the same number. */
function* classify(
  lines: readonly string[],
  classes: Map<string, number>,
  key: DiffOptions["key"],
  budget: Budget,
): Task<Int32Array> {
  const numbers = new Int32Array(lines.length);
  for (let index = 0; index < lines.length; index++) {
    const line = key ? key(lines[index]!) : lines[index]!;
    if (budget.tick(2 + (line.length >> 6))) yield turn;
    const known = classes.get(line);
    numbers[index] = known ?? classes.size;
    if (known === undefined) classes.set(line, classes.size);
  }
  return numbers;
}

function collect(removed: Uint8Array, added: Uint8Array, offset: number): Change[] {
  const changes: Change[] = [];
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
