import type { Process } from "@x/kernel";

/** A line is an object so that marks and `g` can follow it as others come and go. */
export interface Line {
  readonly text: string;
}

interface Change {
  readonly after: number;
  readonly removed: readonly Line[];
  readonly added: number;
}

/** Makes ed print `?`. The message is what `h` then explains. */
export class EdError {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

const lineOverhead = 48;

/** The text, with lines counted from 1. It is kept as two stacks, so that an edit costs only its distance from the last. */
export class Buffer {
  readonly #process: Process;
  readonly #before: Line[] = [];
  readonly #after: Line[] = [];
  #changes: Change[] = [];
  #undoState = { current: 0, modified: false };
  /** The state before the present command, until that makes its first change. */
  #pendingState: { current: number; modified: boolean } | undefined;
  current = 0;
  modified = false;
  /** No line up to this one has moved since it was set. */
  settled = 0;

  constructor(process: Process) {
    this.#process = process;
  }

  get length(): number {
    return this.#before.length + this.#after.length;
  }

  at(number: number): Line {
    return this.#before[number - 1] ?? this.#after[this.length - number]!;
  }

  slice(first: number, last: number): Line[] {
    this.#process.budget.charge(last - first + 1);
    return Array.from({ length: last - first + 1 }, (_, index) => this.at(first + index));
  }

  /** Removes `count` lines that follow line `after`, and puts `lines` there. The last of them becomes current. */
  splice(after: number, count: number, lines: readonly Line[]): void {
    if (this.#pendingState) {
      this.#undoState = this.#pendingState;
      this.#pendingState = undefined;
      this.forget();
    }
    this.#process.budget.charge((Math.abs(after - this.#before.length) >> 4) + count + lines.length);
    this.#process.hold(sizeOf(lines) + lineOverhead);
    while (this.#before.length > after) this.#after.push(this.#before.pop()!);
    while (this.#before.length < after) this.#before.push(this.#after.pop()!);
    const removed = this.#after.splice(this.#after.length - count).reverse();
    for (const line of lines) this.#before.push(line);
    this.#changes.push({ after, removed, added: lines.length });
    this.settled = Math.min(this.settled, after);
    this.current = after + lines.length;
    this.modified ||= count + lines.length > 0;
  }

  /** What changes from here on is undone as one. */
  beginCommand(): void {
    this.#pendingState = { current: this.current, modified: this.modified };
  }

  forget(): void {
    for (const { removed } of this.#changes) this.#process.hold(-sizeOf(removed) - lineOverhead);
    this.#changes = [];
  }

  undo(): void {
    if (this.#changes.length === 0) throw new EdError("Nothing to undo");
    const { current, modified } = this.#undoState;
    for (const { after, removed, added } of this.#changes.toReversed()) this.splice(after, added, removed);
    this.current = current;
    this.modified = modified;
  }
}

export function sizeOf(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + line.text.length + lineOverhead, 0);
}
