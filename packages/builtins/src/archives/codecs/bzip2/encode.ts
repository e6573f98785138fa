import { type Budget, type Process, type Task, turn, type Writer } from "@x/kernel";
import { ByteBuilder } from "../../../text/byte-builder.ts";
import type { ByteSource } from "../byte-source.ts";
import { blockMagic, bytesPerLevel, combineCrc, endMagic, groupSize, moveToFront, updateCrc } from "./format.ts";

const longestCode = 17;
const workingBytesPerByte = 24;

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
  const result = new ByteBuilder(bytes.length);
  for (let start = 0, end = 1; start < bytes.length; start = end++) {
    while (end - start < 255 && bytes[end] === bytes[start]) end++;
    result.append(bytes, start, Math.min(end, start + 4));
    if (end - start >= 4) result.push(end - start - 4);
  }
  return result.take();
}

/**
 * Sorts by the first two bytes and then by twice as many each round, so repetitive data takes n log n too. A rotation's
 * rank is the first place of those that it still equals.
 */
function* sortRotations(block: Uint8Array, budget: Budget): Task<Int32Array> {
  const size = block.length;
  let [order, ranks] = sortByPairs(block);
  let sorted: Int32Array = new Int32Array(size);
  let spare: Int32Array = new Int32Array(size);
  for (let known = 2, classes = 0; known < size && classes < size; known *= 2) {
    if (budget.tick(size >> 1)) yield turn;
    sortByRank(order, ranks, known, spare, sorted);
    classes = rankAnew(sorted, ranks, spare, known);
    [order, sorted, ranks, spare] = [sorted, order, spare, ranks];
  }
  return order;
}

function sortByPairs(block: Uint8Array): [order: Int32Array, ranks: Int32Array] {
  const size = block.length;
  const pairAt = (index: number): number => (block[index]! << 8) | block[index + 1 < size ? index + 1 : 0]!;
  const starts = new Int32Array(2 ** 16 + 1);
  for (let index = 0; index < size; index++) starts[pairAt(index) + 1]!++;
  for (let pair = 1; pair < starts.length; pair++) starts[pair]! += starts[pair - 1]!;
  const [order, ranks] = [new Int32Array(size), new Int32Array(size)];
  for (let index = 0; index < size; index++) ranks[index] = starts[pairAt(index)]!;
  for (let index = 0; index < size; index++) order[starts[pairAt(index)]!++] = index;
  return [order, ranks];
}

/** The rotations that start `known` bytes earlier are in the order of their second halves already. */
function sortByRank(order: Int32Array, ranks: Int32Array, known: number, counts: Int32Array, sorted: Int32Array): void {
  const size = order.length;
  counts.fill(0);
  for (let index = 0; index < size; index++) {
    const start = order[index]! < known ? order[index]! - known + size : order[index]! - known;
    const rank = ranks[start]!;
    sorted[rank + counts[rank]!++] = start;
  }
}

/** Returns how many different ranks there now are. */
function rankAnew(order: Int32Array, ranks: Int32Array, newRanks: Int32Array, known: number): number {
  const size = order.length;
  let classes = 0;
  for (let index = 0, rank = 0, first = -1, second = -1; index < size; index++) {
    const start = order[index]!;
    const following = ranks[start + known < size ? start + known : start + known - size]!;
    if (ranks[start] !== first || following !== second) {
      classes++;
      rank = index;
    }
    first = ranks[start]!;
    second = following;
    newRanks[start] = rank;
  }
  return classes;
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
    for (; sorted[index] === alphabet[0]; index++) run++;
    for (; run > 0; run = (run - 1) >> 1) symbols[count++] = (run - 1) & 1;
    const place = index < sorted.length ? alphabet.indexOf(sorted[index]!) : alphabet.length;
    if (index < sorted.length) moveToFront(alphabet, place);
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
