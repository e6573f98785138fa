import { attempt, chunkSize, type Process, type Stream, SystemError, type Task, turn } from "@x/kernel";
import { Failure, type Input } from "@x/utility";
import { byteSet, newline } from "../../text/ascii.ts";
import { ByteBuilder } from "../../text/byte-builder.ts";
import { Lines } from "../../text/lines.ts";

/** -1 for what is no hexadecimal digit. */
const digitValues = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);
const spaces = byteSet(" \t\r\n");

/** Writes at offsets: by seeking if it can, and else by filling with zeros. */
class Patcher {
  readonly #process: Process;
  readonly #output: Stream;
  readonly pending = new ByteBuilder();
  #position = 0;

  constructor(process: Process, output: Stream) {
    this.#process = process;
    this.#output = output;
  }

  get offset(): number {
    return this.#position + this.pending.length;
  }

  *moveTo(offset: number): Task<void> {
    if (offset === this.offset) return;
    yield* this.flush();
    if (!((yield* attempt(this.#output.seek(offset - this.#position, "current"))) instanceof SystemError)) {
      this.#position = offset;
    }
    if (offset < this.#position) throw new Failure("Sorry, cannot seek backwards.", 5);
    while (this.#position < offset) {
      if (this.#process.budget.tick(chunkSize >> 6)) yield turn;
      this.pending.append(new Uint8Array(Math.min(offset - this.#position, chunkSize)));
      yield* this.flush();
    }
  }

  flush(): Task<void> {
    this.#position += this.pending.length;
    return this.#output.write(this.pending.take());
  }
}

/** Reads lines of `offset: digits`. */
export function* revertDump(process: Process, input: Input, output: Stream, columns: number, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  const lines = new Lines(process, input, newline);
  while (yield* lines.refill()) {
    while (lines.step()) {
      const { bytes, start, end } = lines;
      let at = skipToDigit(bytes, start, end);
      let offset = 0;
      for (; at < end && digitValues[bytes[at]!]! >= 0; at++) offset = 16 * offset + digitValues[bytes[at]!]!;
      if (at === end) continue;
      if (base + offset !== patcher.offset) yield* patcher.moveTo(base + offset);
      appendPairs(bytes, skipToDigit(bytes, at, end), end, columns, patcher.pending);
    }
    yield* patcher.flush();
  }
}

function skipToDigit(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && digitValues[bytes[at]!]! < 0) at++;
  return at;
}

/** Takes up to `count` pairs of digits, and stops at two characters that are no digits. */
function appendPairs(bytes: Uint8Array, start: number, end: number, count: number, output: ByteBuilder): void {
  for (let at = start, left = count, high = -1; at < end && left > 0; at++) {
    const value = digitValues[bytes[at]!]!;
    if (value < 0 && digitValues[bytes[at - 1]!]! < 0) return;
    if (high < 0 || value < 0) high = value;
    else {
      output.push(16 * high + value);
      high = -1;
      left--;
    }
  }
}

/** Reads pairs of digits, which white space may part. */
export function* revertPlain(process: Process, input: Input, output: Stream, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  let high = -1;
  yield* patcher.moveTo(base);
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    for (let at = 0; at < chunk.length; at++) {
      if (spaces[chunk[at]!]) continue;
      const value = digitValues[chunk[at]!]!;
      if (high >= 0 && value >= 0) patcher.pending.push(16 * high + value);
      high = high < 0 ? value : -1;
    }
    yield* patcher.flush();
  }
}
