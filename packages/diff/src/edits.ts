import { type Budget, type Task, turn } from "@x/kernel";
import { roughRoot } from "./set-aside.ts";

export interface Side {
  readonly lines: Int32Array;
  readonly changed: Uint8Array;
}

/** A part of the edit graph: x runs over the old lines and y over the new. */
interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** Whether its search may not give up. */
  readonly exact: boolean;
}

const unreached = 0x7fffffff;

/** Marks the lines outside a longest common subsequence. Lines that are already marked take no part. */
export function* markEdits(
  before: Side,
  after: Side,
  minimal: boolean,
  budget: Budget,
  leastPatience = 4096,
): Task<void> {
  const columns = unmarked(before);
  const rows = unmarked(after);
  const xs = pick(before.lines, columns);
  const ys = pick(after.lines, rows);
  const graph = new EditGraph(xs, ys, budget, leastPatience);
  const boxes: Box[] = [{ left: 0, right: xs.length, top: 0, bottom: ys.length, exact: minimal }];
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    let { left, right, top, bottom } = box;
    for (; left < right && top < bottom && xs[left] === ys[top]; left++) top++;
    for (; left < right && top < bottom && xs[right - 1] === ys[bottom - 1]; right--) bottom--;
    if (left < right && top < bottom) {
      boxes.push(...(yield* graph.bisect({ left, right, top, bottom, exact: box.exact })));
      continue;
    }
    for (; left < right; left++) before.changed[columns[left]!] = 1;
    for (; top < bottom; top++) after.changed[rows[top]!] = 1;
  }
}

function unmarked({ changed }: Side): Int32Array {
  const indexes = new Int32Array(changed.length);
  let count = 0;
  for (let index = 0; index < changed.length; index++) if (!changed[index]) indexes[count++] = index;
  return indexes.subarray(0, count);
}

function pick(lines: Int32Array, indexes: Int32Array): Int32Array {
  const picked = new Int32Array(indexes.length);
  for (let at = 0; at < indexes.length; at++) picked[at] = lines[indexes[at]!]!;
  return picked;
}

function cut(box: Box, x: number, y: number, firstIsExact: boolean, secondIsExact: boolean): Box[] {
  return [
    { ...box, left: x, top: y, exact: secondIsExact },
    { ...box, right: x, bottom: y, exact: firstIsExact },
  ];
}

/** The furthest x that a search has reached on each diagonal x - y from `low` to `high`, in steps of two. */
class Frontier {
  low = 0;
  high = 0;
  readonly reach: Int32Array;
  readonly #outside: number;

  constructor(size: number, outside: number) {
    this.reach = new Int32Array(size);
    this.#outside = outside;
  }

  start(diagonal: number, x: number): void {
    this.low = this.high = diagonal;
    this.reach[diagonal] = x;
  }

  widen(lowest: number, highest: number): void {
    if (this.low > lowest) this.reach[--this.low - 1] = this.#outside;
    else this.low++;
    if (this.high < highest) this.reach[++this.high + 1] = this.#outside;
    else this.high--;
  }
}

/** Myers's search in linear space, from both corners at once. Diagonals are stored shifted, so that none is negative. */
class EditGraph {
  readonly #xs: Int32Array;
  readonly #ys: Int32Array;
  readonly #budget: Budget;
  readonly #shift: number;
  readonly #forward: Frontier;
  readonly #backward: Frontier;
  /** After this many rounds a search settles for its best point so far, which keeps the whole from being quadratic. */
  readonly #patience: number;

  constructor(xs: Int32Array, ys: Int32Array, budget: Budget, leastPatience: number) {
    const size = xs.length + ys.length + 3;
    this.#xs = xs;
    this.#ys = ys;
    this.#budget = budget;
    this.#shift = ys.length + 1;
    this.#forward = new Frontier(size, -1);
    this.#backward = new Frontier(size, unreached);
    this.#patience = Math.max(leastPatience, 2 * roughRoot(size));
  }

  /** Cuts a box in two at the middle of a shortest path through it. */
  *bisect(box: Box): Task<Box[]> {
    const forward = this.#forward;
    const backward = this.#backward;
    const shift = this.#shift;
    forward.start(box.left - box.top + shift, box.left);
    backward.start(box.right - box.bottom + shift, box.right);
    const meetsGoingForward = ((forward.low - backward.low) & 1) === 1;
    for (let round = 1; box.exact || round <= this.#patience; round++) {
      if (this.#budget.tick(1 + ((forward.high - forward.low) >> 4))) yield turn;
      const halves = this.#advance(box, meetsGoingForward) ?? this.#retreat(box, !meetsGoingForward);
      if (halves) return halves;
    }
    return this.#settle(box);
  }

  #advance(box: Box, mayMeet: boolean): Box[] | undefined {
    const { left, right, top, bottom } = box;
    const xs = this.#xs;
    const ys = this.#ys;
    const shift = this.#shift;
    const other = this.#backward;
    this.#forward.widen(left - bottom + shift, right - top + shift);
    const { reach, low, high } = this.#forward;
    for (let diagonal = high; diagonal >= low; diagonal -= 2) {
      let x = Math.max(reach[diagonal - 1]! + 1, reach[diagonal + 1]!);
      let y = x - diagonal + shift;
      for (; x < right && y < bottom && xs[x] === ys[y]; x++) y++;
      reach[diagonal] = x;
      const meets = mayMeet && other.low <= diagonal && diagonal <= other.high && other.reach[diagonal]! <= x;
      if (meets) return cut(box, x, y, true, true);
    }
    return undefined;
  }

  #retreat(box: Box, mayMeet: boolean): Box[] | undefined {
    const { left, right, top, bottom } = box;
    const xs = this.#xs;
    const ys = this.#ys;
    const shift = this.#shift;
    const other = this.#forward;
    this.#backward.widen(left - bottom + shift, right - top + shift);
    const { reach, low, high } = this.#backward;
    for (let diagonal = high; diagonal >= low; diagonal -= 2) {
      let x = Math.min(reach[diagonal - 1]!, reach[diagonal + 1]! - 1);
      let y = x - diagonal + shift;
      for (; x > left && y > top && xs[x - 1] === ys[y - 1]; x--) y--;
      reach[diagonal] = x;
      const meets = mayMeet && other.low <= diagonal && diagonal <= other.high && x <= other.reach[diagonal]!;
      if (meets) return cut(box, x, y, true, true);
    }
    return undefined;
  }

  /** Cuts at the point that either search has carried furthest from its corner. */
  #settle(box: Box): Box[] {
    const { left, right, top, bottom } = box;
    let best = { progress: -1, x: 0, y: 0, isForward: false };
    for (const frontier of [this.#backward, this.#forward]) {
      const isForward = frontier === this.#forward;
      for (let diagonal = frontier.high; diagonal >= frontier.low; diagonal -= 2) {
        const slope = diagonal - this.#shift;
        const reach = frontier.reach[diagonal]!;
        const x = isForward ? Math.min(reach, right, bottom + slope) : Math.max(reach, left, top + slope);
        const y = x - slope;
        const progress = isForward ? x + y - left - top : right + bottom - x - y;
        if (progress > best.progress) best = { progress, x, y, isForward };
      }
    }
    return cut(box, best.x, best.y, best.isForward, !best.isForward);
  }
}
