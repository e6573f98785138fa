import { chunkSize, concatBytes, decode, type Process, type Reader, type Task } from "@x/kernel";
import { Block } from "./block.ts";
import type { ByteBuilder } from "./byte-builder.ts";
import { Lines } from "./lines.ts";

/** What a line costs beyond its bytes. */
const lineOverhead = 32;

/** All the lines of a stream, by their index. */
export class LineTable {
  readonly length: number;
  readonly #block: Block;
  /** Where each line starts, and then where the last ends, with the delimiter that it has or lacks. */
  readonly #bounds: readonly number[];
  readonly #delimiter: string;
  /** The lines from `#firstDecoded` on, as far as they have been decoded. */
  #decoded: readonly string[] = [];
  #firstDecoded = 0;

  private constructor(bytes: Uint8Array, bounds: readonly number[], delimiter: number) {
    this.length = bounds.length - 1;
    this.#block = new Block(bytes);
    this.#bounds = bounds;
    this.#delimiter = String.fromCharCode(delimiter);
  }

  static *read(process: Process, reader: Reader, delimiter: number): Task<LineTable> {
    const lines = new Lines(process, reader, delimiter);
    const blocks: Uint8Array[] = [];
    const bounds = [0];
    for (let size = 0; yield* lines.refill(); size += lines.bytes.length) {
      const count = bounds.length;
      while (lines.step()) bounds.push(size + lines.end + 1);
      process.hold(2 * lines.bytes.length + lineOverhead * (bounds.length - count));
      blocks.push(lines.unterminated ? lines.bytes.subarray(0, -1) : lines.bytes);
    }
    return new LineTable(concatBytes(blocks), bounds, delimiter);
  }

  /** Some lines, as they were in the stream. */
  slice(start: number, end: number): Uint8Array {
    const offsetOf = (index: number): number => this.#bounds[Math.max(0, Math.min(index, this.length))]!;
    return this.#block.bytes.subarray(offsetOf(start), offsetOf(end));
  }

  /** Appends a line without its delimiter. */
  print(index: number, output: ByteBuilder): void {
    output.copy(this.#block, this.#bounds[index]!, this.#bounds[index + 1]! - 1);
  }

  /** A line without its delimiter. A chunk of the lines that follow is decoded with it. */
  textOf(index: number): string {
    if (index < this.#firstDecoded || index >= this.#firstDecoded + this.#decoded.length) {
      let end = index + 1;
      while (end < this.length && this.#bounds[end + 1]! - this.#bounds[index]! < chunkSize) end++;
      this.#decoded = decode(this.slice(index, end)).split(this.#delimiter, end - index);
      this.#firstDecoded = index;
    }
    return this.#decoded[index - this.#firstDecoded]!;
  }
}
