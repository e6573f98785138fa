import { attempt, noBytes, SystemError, type Task } from "@x/kernel";
import { Failure, type Input } from "@x/utility";

/** One of two inputs that are read side by side, a piece at a time. */
export class Cursor {
  readonly input: Input;
  skip: number;
  bytes = noBytes;

  constructor(input: Input, skip = 0) {
    this.input = input;
    this.skip = skip;
  }

  /** Leaves `bytes` empty only at the end. */
  *fill(): Task<void> {
    while (this.bytes.length === 0) {
      const chunk = yield* attempt(this.input.read());
      if (chunk instanceof SystemError) throw new Failure(`${this.input.name}: ${chunk.message}`);
      if (!chunk) return;
      this.bytes = chunk.subarray(this.skip);
      this.skip = Math.max(0, this.skip - chunk.length);
    }
  }

  *size(): Task<number> {
    const { type, size } = yield* this.input.stat();
    return type === "file" ? Math.max(0, size - this.skip) : Infinity;
  }
}

/** The first place from `start` on where the two differ, or else `end`. */
export function skipEqual(left: Uint8Array, right: Uint8Array, start: number, end: number): number {
  let index = start;
  if (index < end && left[index] === right[index]) {
    const one = new DataView(left.buffer, left.byteOffset, end);
    const other = new DataView(right.buffer, right.byteOffset, end);
    while (index + 4 <= end && one.getInt32(index, true) === other.getInt32(index, true)) index += 4;
  }
  while (index < end && left[index] === right[index]) index++;
  return index;
}

export function* haveSameBytes(first: Cursor, second: Cursor): Task<boolean> {
  for (;;) {
    yield* first.fill();
    yield* second.fill();
    const length = Math.min(first.bytes.length, second.bytes.length);
    if (length === 0) return first.bytes.length === second.bytes.length;
    if (skipEqual(first.bytes, second.bytes, 0, length) < length) return false;
    first.bytes = first.bytes.subarray(length);
    second.bytes = second.bytes.subarray(length);
  }
}
