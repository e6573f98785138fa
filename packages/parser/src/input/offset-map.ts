/** The index of the last of the ascending values that is at most `target`, or -1. */
export function lastAtMost(values: readonly number[], target: number): number {
  // Most lookups are of the last line or piece.
  const last = values.length - 1;
  if (values[last]! <= target) return last;
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! <= target) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Text pieced together from another, such as a here-document without its tabs, that knows where it came from. */
export class Extract {
  /** Ends the text, though the whole lacks it. */
  suffix = "";
  /** All the pieces but the last, which may still grow. */
  private settled = "";
  private readonly whole: string;
  private readonly starts: number[] = [0];
  private readonly origins: number[];
  /** Where the last piece ends in the whole. */
  private end: number;

  constructor(whole: string, start: number) {
    this.whole = whole;
    this.origins = [start];
    this.end = start;
  }

  get text(): string {
    return this.settled + this.whole.slice(this.origins.at(-1), this.end) + this.suffix;
  }

  append(from: number, to: number): void {
    if (from === to) return;
    if (from !== this.end) {
      this.settled = this.text;
      this.starts.push(this.settled.length);
      this.origins.push(from);
    }
    this.end = to;
  }

  originOf(offset: number): number {
    const piece = lastAtMost(this.starts, offset);
    return Math.min(this.origins[piece]! + offset - this.starts[piece]!, this.whole.length);
  }
}
