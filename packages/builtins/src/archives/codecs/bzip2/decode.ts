import { type Budget, chunkSize, type Process, type Task, turn, type Writer } from "@x/kernel";
import type { ByteSource } from "../byte-source.ts";
import { Corrupt } from "../codec.ts";
import { blockMagic, bytesPerLevel, combineCrc, endMagic, groupSize, moveToFront, updateCrc } from "./format.ts";

const longestCode = 20;

/** A canonical Huffman code: how many codes there are of each length, and the symbols in order of their codes. */
interface Code {
  readonly counts: Int32Array;
  readonly symbols: readonly number[];
}

class BitReader {
  readonly source: ByteSource;
  #buffer = 0;
  #count = 0;

  constructor(source: ByteSource) {
    this.source = source;
  }

  /** At most 24. */
  bits(count: number): number {
    for (; this.#count < count; this.#count += 8) {
      const byte = this.source.bytes[this.source.position++];
      if (byte === undefined) throw new Corrupt("truncated");
      this.#buffer = (this.#buffer << 8) | byte;
    }
    this.#count -= count;
    return (this.#buffer >>> this.#count) & ((1 << count) - 1);
  }

  word(): number {
    return (this.bits(16) << 16) | this.bits(16);
  }

  symbol({ counts, symbols }: Code): number {
    for (let length = 1, code = 0, index = 0; length <= longestCode; length++) {
      code = 2 * code + this.bits(1);
      const count = counts[length]!;
      if (code < count) return symbols[index + code]!;
      code -= count;
      index += count;
    }
    throw new Corrupt("data");
  }
}

export function* decodeBzip2(process: Process, source: ByteSource, output: Writer): Task<void> {
  const capacity = ((yield* source.take(4))[3]! - 48) * bytesPerLevel;
  const reader = new BitReader(source);
  process.hold(5 * capacity);
  for (let total = 0; ; ) {
    yield* source.fill(chunkSize);
    const magic = [reader.bits(24), reader.bits(24)].join();
    const crc = reader.word();
    if (magic === endMagic.join()) {
      if (crc !== total) throw new Corrupt("checksum");
      return process.hold(-5 * capacity);
    }
    if (magic !== blockMagic.join()) throw new Corrupt("data");
    if (reader.bits(1)) throw new Corrupt("unsupported");
    const origin = reader.bits(24);
    const block = yield* readBlock(reader, capacity);
    if (origin >= block.length) throw new Corrupt("data");
    if (crc !== (yield* unsort(block, origin, output, process.budget))) throw new Corrupt("checksum");
    total = combineCrc(total, crc);
  }
}

function readAlphabet(reader: BitReader): Uint8Array {
  const setBits = (word: number): number[] => [...Array(16).keys()].filter((bit) => word & (0x8000 >> bit));
  return Uint8Array.from(
    setBits(reader.bits(16)).flatMap((high) => setBits(reader.bits(16)).map((low) => 16 * high + low)),
  );
}

function readSelectors(reader: BitReader, codeCount: number): number[] {
  const order = Uint8Array.of(0, 1, 2, 3, 4, 5);
  return Array.from({ length: reader.bits(15) }, () => {
    let index = 0;
    while (reader.bits(1)) if (++index >= codeCount) throw new Corrupt("data");
    return moveToFront(order, index);
  });
}

function readCode(reader: BitReader, symbolCount: number): Code {
  const counts = new Int32Array(longestCode + 1);
  let length = reader.bits(5);
  const lengths = Array.from({ length: symbolCount }, () => {
    while (reader.bits(1)) length += reader.bits(1) ? -1 : 1;
    if (length < 1 || length > longestCode) throw new Corrupt("data");
    counts[length]!++;
    return length;
  });
  return { counts, symbols: [...lengths.keys()].sort((one, other) => lengths[one]! - lengths[other]!) };
}

/** Undoes the Huffman coding, the runs of zeros and the moves to front. */
function* readBlock(reader: BitReader, capacity: number): Task<Uint8Array> {
  const alphabet = readAlphabet(reader);
  const codeCount = reader.bits(3);
  if (alphabet.length === 0 || codeCount < 2 || codeCount > 6) throw new Corrupt("data");
  const selectors = readSelectors(reader, codeCount);
  const codes = Array.from({ length: codeCount }, () => readCode(reader, alphabet.length + 2));
  const block = new Uint8Array(capacity);
  let size = 0;
  let weight = 1;
  for (const selector of selectors) {
    yield* reader.source.fill((groupSize * longestCode) / 4);
    for (let count = 0; count < groupSize; count++) {
      const symbol = reader.symbol(codes[selector]!);
      if (symbol > alphabet.length) return block.subarray(0, size);
      const length = symbol < 2 ? weight << symbol : 1;
      if (size + length > capacity) throw new Corrupt("data");
      const byte = moveToFront(alphabet, Math.max(0, symbol - 1));
      for (const end = size + length; size < end; ) block[size++] = byte;
      weight = symbol < 2 ? 2 * weight : 1;
    }
  }
  throw new Corrupt("data");
}

/** For each byte of a sorted block, where the next one lies, times 256, plus that byte. This undoes the Burrows-Wheeler transform. */
function successors(block: Uint8Array): Int32Array {
  const starts = new Int32Array(257);
  for (let index = 0; index < block.length; index++) starts[block[index]! + 1]!++;
  for (let byte = 1; byte < 256; byte++) starts[byte]! += starts[byte - 1]!;
  const next = new Int32Array(block.length);
  for (let index = 0; index < block.length; index++) next[starts[block[index]!]!++] = (index << 8) | block[index]!;
  return next;
}

interface Unsorting {
  left: number;
  at: number;
  previous: number;
  run: number;
}

/** Follows the block for about a chunk, and undoes its runs of four. */
function nextChunk(next: Int32Array, state: Unsorting): Uint8Array {
  const chunk = new Uint8Array(chunkSize);
  let { left, at, previous, run } = state;
  let size = 0;
  for (const most = chunk.length - 256; left > 0 && size < most; left--) {
    const byte = next[at]! & 0xff;
    at = next[at]! >> 8;
    if (run === 4) {
      chunk.fill(previous, size, size + byte);
      size += byte;
      run = 0;
      continue;
    }
    run = byte === previous ? run + 1 : 1;
    chunk[size++] = previous = byte;
  }
  Object.assign(state, { left, at, previous, run });
  return chunk.subarray(0, size);
}

/** Writes what a block stands for, and returns the CRC of that. */
function* unsort(block: Uint8Array, origin: number, output: Writer, budget: Budget): Task<number> {
  const next = successors(block);
  const state = { left: block.length, at: origin, previous: -1, run: 0 };
  let crc = 0;
  while (state.left > 0) {
    const chunk = nextChunk(next, state);
    crc = updateCrc(crc, chunk);
    if (budget.tick(chunkSize >> 2)) yield turn;
    yield* output.write(chunk);
  }
  return crc;
}
