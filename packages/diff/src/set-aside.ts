const kept = 0;
const unmatched = 1;
const frequent = 2;

/** Roughly the square root, as a power of two. */
export function roughRoot(value: number): number {
  let root = 1;
  for (let rest = value >> 2; rest > 0; rest >>= 2) root *= 2;
  return root;
}

/**
 * Marks the lines that count as changed without a search: those that the other side lacks, and very frequent ones, such
 * as blank lines, that lie deep among those. The thresholds are GNU's, since they decide which hunks come out.
 */
export function setAside(lines: Int32Array, others: Int32Array, classCount: number): Uint8Array {
  const counts = new Int32Array(classCount);
  for (let index = 0; index < others.length; index++) counts[others[index]!]!++;
  const many = 5 * roughRoot(lines.length >> 6);
  const marks = new Uint8Array(lines.length);
  for (let index = 0; index < lines.length; index++) {
    const count = counts[lines[index]!]!;
    if (count === 0) marks[index] = unmatched;
    else if (count > many) marks[index] = frequent;
  }

  for (let start = 0; start < marks.length; start++) {
    if (marks[start] === frequent) marks[start] = kept;
    if (marks[start] === kept) continue;
    let end = start;
    while (marks[end]) end++;
    while (marks[end - 1] === frequent) marks[--end] = kept;
    if (end - start > 2) reviewRun(marks.subarray(start, end));
    start = end;
  }
  return marks;
}

/** Takes back frequent lines that are a large part of the run, stand together, or are near one of its ends. */
function reviewRun(run: Uint8Array): void {
  const frequentCount = run.reduce((count, mark) => count + Number(mark === frequent), 0);
  const longestStretch = frequentCount * 4 > run.length ? 0 : roughRoot(run.length >> 2);
  for (let start = 0; start < run.length; start++) {
    let end = start;
    while (run[end] === frequent) end++;
    if (end - start > longestStretch) run.fill(kept, start, end);
    start = end;
  }
  keepNearEnd(run, 0, 1);
  keepNearEnd(run, run.length - 1, -1);
}

function keepNearEnd(run: Uint8Array, end: number, step: number): void {
  for (let depth = 0, inRow = 0; depth < run.length && inRow < 3; depth++) {
    const index = end + depth * step;
    if (run[index] !== unmatched) {
      run[index] = kept;
      inRow = 0;
    } else if (depth >= 8) return;
    else inRow++;
  }
}
