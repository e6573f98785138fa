import { type Budget, type Task, turn } from "@x/kernel";
import { EncodedLines, type LineList } from "./lines.ts";

type Key = (line: string) => string;

/** Tells which lines of two texts are equal. */
export interface Classes {
  /** Whether two lines are the same before any key is taken. */
  areIdentical(beforeIndex: number, afterIndex: number): boolean;
  /** Gives a number, counted from 0, to each line in a range of one text. Equal lines get the same. */
  classify(side: "before" | "after", start: number, end: number): Task<Int32Array>;
  /** As `classify` for the first text, but the lines that equal none so far all get the next number, and do not take it. */
  recognize(start: number, end: number): Int32Array;
  /** How many numbers have been given. */
  readonly size: number;
}

export function classesOf(before: LineList, after: LineList, key: Key | undefined, budget: Budget): Classes {
  return !key && before instanceof EncodedLines && after instanceof EncodedLines
    ? new ByteClasses(before, after, budget)
    : new TextClasses(before.slice(0, before.length), after.slice(0, after.length), key, budget);
}

class TextClasses implements Classes {
  readonly #sides: Record<"before" | "after", readonly string[]>;
  readonly #key: Key | undefined;
  readonly #budget: Budget;
  readonly #numbers = new Map<string, number>();

  constructor(before: readonly string[], after: readonly string[], key: Key | undefined, budget: Budget) {
    this.#sides = { before, after };
    this.#key = key;
    this.#budget = budget;
  }

  get size(): number {
    return this.#numbers.size;
  }

  areIdentical(beforeIndex: number, afterIndex: number): boolean {
    return this.#sides.before[beforeIndex] === this.#sides.after[afterIndex];
  }

  *classify(side: "before" | "after", start: number, end: number): Task<Int32Array> {
    const lines = this.#sides[side];
    const numbers = new Int32Array(end - start);
    for (let index = start; index < end; index++) {
      const line = this.#key ? this.#key(lines[index]!) : lines[index]!;
      if (this.#budget.tick(2 + (line.length >> 6))) yield turn;
      const known = this.#numbers.get(line);
      numbers[index - start] = known ?? this.size;
      if (known === undefined) this.#numbers.set(line, this.size);
    }
    return numbers;
  }

  recognize(start: number, end: number): Int32Array {
    const lines = this.#sides.before.slice(start, end);
    return Int32Array.from(lines, (line) => this.#numbers.get(this.#key ? this.#key(line) : line) ?? this.size);
  }
}

/** How many lines are classified between two chances for other processes to run. */
const batchSize = 256;

/** A hash table over undecoded lines, which is several times faster than making strings for a `Map`. */
class ByteClasses implements Classes {
  size = 0;
  readonly #before: EncodedLines;
  readonly #after: EncodedLines;
  readonly #budget: Budget;
  /** The first line of each class: its index in `before`, or the complement of its index in `after`. */
  readonly #firsts: Int32Array;
  readonly #hashes: Int32Array;
  /** By hash, one more than a class, or 0 if the slot is free. */
  readonly #slots: Int32Array;
  /** Marks the sizes that classes have, less multiples of 64. */
  readonly #sizes = new Uint8Array(64);

  constructor(before: EncodedLines, after: EncodedLines, budget: Budget) {
    const capacity = before.length + after.length;
    this.#before = before;
    this.#after = after;
    this.#budget = budget;
    this.#firsts = new Int32Array(capacity);
    this.#hashes = new Int32Array(capacity);
    this.#slots = new Int32Array(2 ** (32 - Math.clz32(capacity + (capacity >> 1))));
  }

  areIdentical(beforeIndex: number, afterIndex: number): boolean {
    return this.#before.matches(beforeIndex, this.#after, afterIndex);
  }

  *classify(side: "before" | "after", start: number, end: number): Task<Int32Array> {
    const lines = side === "before" ? this.#before : this.#after;
    const numbers = new Int32Array(end - start);
    for (let done = 0; done < numbers.length; done += batchSize) {
      const bytes = this.#classifyBatch(lines, start + done, numbers.subarray(done, done + batchSize));
      if (this.#budget.tick(Math.min(batchSize, numbers.length - done) + (bytes >> 6))) yield turn;
    }
    return numbers;
  }

  recognize(start: number, end: number): Int32Array {
    const lines = this.#before;
    const numbers = new Int32Array(end - start).fill(this.size);
    for (let index = start; index < end; index++) {
      if (!this.#sizes[lines.sizeAt(index) & 63]) continue;
      const found = this.#slots[this.#slotFor(lines, index, lines.hashAt(index))]!;
      if (found > 0) numbers[index - start] = found - 1;
    }
    return numbers;
  }

  /** Returns the size of the lines. */
  #classifyBatch(lines: EncodedLines, start: number, numbers: Int32Array): number {
    let bytes = 0;
    let next = this.size;
    for (let offset = 0; offset < numbers.length; offset++) {
      const index = start + offset;
      // Most lines of the second text follow the line that they followed in the first, and need no hash.
      const number = next < this.size && this.#isIn(next, lines, index) ? next : this.#lookUp(lines, index);
      numbers[offset] = number;
      next = number + 1;
      bytes += lines.sizeAt(index);
    }
    return bytes;
  }

  #isIn(number: number, lines: EncodedLines, index: number): boolean {
    const first = this.#firsts[number]!;
    return lines.matches(index, first < 0 ? this.#after : this.#before, first < 0 ? ~first : first);
  }

  #lookUp(lines: EncodedLines, index: number): number {
    const hash = lines.hashAt(index);
    const slot = this.#slotFor(lines, index, hash);
    if (this.#slots[slot]! > 0) return this.#slots[slot]! - 1;
    this.#hashes[this.size] = hash;
    this.#firsts[this.size] = lines === this.#before ? index : ~index;
    this.#sizes[lines.sizeAt(index) & 63] = 1;
    this.#slots[slot] = this.size + 1;
    return this.size++;
  }

  /** Where the line's class is, or would go. */
  #slotFor(lines: EncodedLines, index: number, hash: number): number {
    const slots = this.#slots;
    let slot = hash & (slots.length - 1);
    for (; slots[slot]! > 0; slot = (slot + 1) & (slots.length - 1)) {
      const number = slots[slot]! - 1;
      if (this.#hashes[number] === hash && this.#isIn(number, lines, index)) break;
    }
    return slot;
  }
}
