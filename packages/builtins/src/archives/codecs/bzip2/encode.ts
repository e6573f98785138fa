import type { Process, Task, Writer } from "@x/kernel";
import { ByteBuilder } from "../../../text/byte-builder.ts";
import type { ByteSource } from "../byte-source.ts";
import { blockMagic, bytesPerLevel, combineCrc, endMagic, groupSize, moveToFront, updateCrc } from "./format.ts";
import { sortRotations } from "./rotations.ts";

const longestCode = 17;
const workingBytesPerByte = 32;

class BitWriter {
  readonly bytes = new ByteBuilder();
  #buffer = 0;
  #count = 0;

  /** At most 24. */
  bits(count: number, value: number): void {
    this.#buffer = (this.#buffer << count) | value;
    for (this.#count += count; this.#count >= 8; this.#count -= 8) this.bytes.push(this.#buffer >>> (this.#count - 8));
  }

  mark(magic: readonly number[], crc: number): void {
    for (const half of magic) this.bits(24, half);
    this.bits(16, crc >>> 16);
    this.bits(16, crc & 0xffff);
  }
}

export function* encodeBzip2(process: Process, source: ByteSource, output: Writer, level: number): Task<void> {
  const writer = new BitWriter();
  writer.bytes.appendAscii(`BZh${level}`);
  let total = 0;
  // Coding the runs can make five bytes of four.
  const capacity = level * bytesPerLevel * 0.8 - 20;
  for (let slice = yield* source.takeUpTo(capacity); slice.length > 0; slice = yield* source.takeUpTo(capacity)) {
    process.hold(workingBytesPerByte * slice.length);
    const crc = updateCrc(0, slice);
    const block = shortenRuns(slice);
    const order = yield* sortRotations(block, process.budget);
    writer.mark(blockMagic, crc);
    writer.bits(1, 0);
    writer.bits(24, order.indexOf(0));
    const sorted = lastBytes(block, order);
    const alphabet = writeAlphabet(writer, block);
    writeSymbols(writer, toSymbols(sorted, alphabet), alphabet.length + 2);
    total = combineCrc(total, crc);
    process.hold(-workingBytesPerByte * slice.length);
    yield* output.write(writer.bytes.take());
  }
  writer.mark(endMagic, total);
  writer.bits(7, 0);
  yield* output.write(writer.bytes.take());
}

function lastBytes(block: Uint8Array, order: Int32Array): Uint8Array {
  const bytes = new Uint8Array(block.length);
  for (let index = 0; index < block.length; index++) bytes[index] = block[(order[index]! || block.length) - 1]!;
  return bytes;
}

function shortenRuns(bytes: Uint8Array): Uint8Array {
  const result = new Uint8Array(bytes.length + (bytes.length >> 2));
  let size = 0;
  for (let start = 0, end = 1; start < bytes.length; start = end++) {
    const byte = bytes[start]!;
    result[size++] = byte;
    for (; end < bytes.length && end - start < 255 && bytes[end] === byte; end++)
      if (end - start < 4) result[size++] = byte;
    if (end - start >= 4) result[size++] = end - start - 4;
  }
  return result.subarray(0, size);
}

function writeAlphabet(writer: BitWriter, block: Uint8Array): Uint8Array {
  const rows = new Uint16Array(16);
  for (let index = 0; index < block.length; index++) rows[block[index]! >> 4]! |= 0x8000 >> (block[index]! & 15);
  for (const row of rows) writer.bits(1, Number(row !== 0));
  for (const row of rows) if (row !== 0) writer.bits(16, row);
  return Uint8Array.from(Array(256).keys()).filter((byte) => rows[byte >> 4]! & (0x8000 >> (byte & 15)));
}

/** Each byte becomes its place in a list of recent ones. Symbols 0 and 1 spell the length of a run at the front. */
function toSymbols(sorted: Uint8Array, alphabet: Uint8Array): Uint16Array {
  const symbols = new Uint16Array(sorted.length + 1);
  let count = 0;
  for (let index = 0; index <= sorted.length; index++) {
    let run = 0;
    for (; index < sorted.length && sorted[index] === alphabet[0]; index++) run++;
    for (; run > 0; run = (run - 1) >> 1) symbols[count++] = (run - 1) & 1;
    let place = alphabet.length;
    if (index < sorted.length) {
      for (place = 1; alphabet[place] !== sorted[index]; ) place++;
      moveToFront(alphabet, place);
    }
    symbols[count++] = place + 1;
  }
  return symbols.subarray(0, count);
}

function codeLengths(weights: readonly number[]): number[] {
  const lengths = weights.map(() => 0);
  const trees = weights.map((weight, symbol) => ({ weight, symbols: [symbol] }));
  while (trees.length > 1) {
    const lightest = trees.sort((one, other) => other.weight - one.weight).splice(-2);
    const symbols = lightest.flatMap((tree) => tree.symbols);
    for (const symbol of symbols) lengths[symbol]!++;
    trees.push({ weight: lightest[0]!.weight + lightest[1]!.weight, symbols });
  }
  return Math.max(...lengths) <= longestCode ? lengths : codeLengths(weights.map((weight) => 1 + (weight >> 1)));
}

/** One Huffman code serves the whole block. The format wants at least two, so it is written twice. */
function writeSymbols(writer: BitWriter, symbols: Uint16Array, symbolCount: number): void {
  const weights = new Array<number>(symbolCount).fill(1);
  for (const symbol of symbols) weights[symbol]!++;
  const lengths = codeLengths(weights);
  const groups = Math.ceil(symbols.length / groupSize);
  writer.bits(3, 2);
  writer.bits(15, groups);
  for (let group = 0; group < groups; group++) writer.bits(1, 0);
  for (let copy = 0; copy < 2; copy++) {
    let current = lengths[0]!;
    writer.bits(5, current);
    for (const length of lengths) {
      for (; current !== length; current += Math.sign(length - current)) writer.bits(2, current < length ? 2 : 3);
      writer.bits(1, 0);
    }
  }
  const codes = new Int32Array(symbolCount);
  for (let length = 1, code = 0; length <= longestCode; length++, code *= 2) {
    for (const [symbol, each] of lengths.entries()) if (each === length) codes[symbol] = code++;
  }
  for (const symbol of symbols) writer.bits(lengths[symbol]!, codes[symbol]!);
}
