import type { Budget } from "@x/kernel";

/**
 * A run of changed lines can often stand in several places. This moves each so that it merges with its neighbours, and
 * then as late as it can go, unless an earlier place faces a change on the other side. Where none does,
 * `chooseEnd` may pick the place.
 */
export function slideRuns(
  lines: Int32Array,
  changed: Uint8Array,
  otherChanged: Uint8Array,
  budget: Budget,
  chooseEnd?: (earliest: number, latest: number, length: number) => number,
): void {
  let start = 0;
  let end = 0;
  /** The place on the other side that faces `end`. */
  let facing = 0;

  const slideUp = (): void => {
    changed[--start] = 1;
    changed[--end] = 0;
    do facing--;
    while (otherChanged[facing]);
  };
  const slideDown = (): void => {
    changed[start++] = 0;
    changed[end++] = 1;
    do facing++;
    while (otherChanged[facing]);
  };

  for (;;) {
    for (; end < lines.length && !changed[end]; end++, facing++) {
      while (otherChanged[facing]) facing++;
    }
    if (end === lines.length) return;
    start = end;
    while (changed[end]) end++;
    while (otherChanged[facing]) facing++;

    let alignedEnd = Infinity;
    let earliest = start;
    for (let length = 0; length !== end - start; ) {
      length = end - start;
      while (start > 0 && lines[start - 1] === lines[end - 1]) {
        slideUp();
        while (changed[start - 1]) start--;
      }
      earliest = start;
      alignedEnd = otherChanged[facing - 1] ? end : Infinity;
      while (end < lines.length && lines[start] === lines[end]) {
        slideDown();
        while (changed[end]) end++;
        if (otherChanged[facing - 1]) alignedEnd = end;
      }
      budget.charge(1 + ((start - earliest) >> 3));
    }
    if (chooseEnd && alignedEnd === Infinity && earliest < start)
      alignedEnd = chooseEnd(earliest + end - start, end, end - start);
    while (alignedEnd < end) slideUp();
  }
}
