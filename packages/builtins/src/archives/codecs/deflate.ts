import { createDeflater, inflate as inflatePieces } from "@x/codecs";
import { chunkSize, concatBytes, noBytes, type Process, type Task, turn, type Writer } from "@x/kernel";
import type { ByteSource } from "./byte-source.ts";
import { Crc32 } from "./checksums.ts";
import { Corrupt } from "./codec.ts";

/** Compresses all of `source`, and returns its CRC. */
export function* deflate({ budget }: Process, source: ByteSource, output: Writer, level: number): Task<number> {
  const crc = new Crc32();
  const compress = createDeflater(level, "raw");
  for (let isLast = false; !isLast; ) {
    const slice = yield* source.takeUpTo(chunkSize);
    isLast = slice.length < chunkSize;
    crc.update(slice);
    const pieces = compress(slice, isLast);
    if (budget.tick(slice.length >> 1)) yield turn;
    for (const piece of pieces) yield* output.write(piece);
  }
  return crc.value;
}

const history = 32_768;
const longestMatch = 258;
/** More than a block's header can take. */
const lookahead = 1024;
const lengthOrder = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/** Maps the next bits of the input to a symbol times 16 plus its length; 0 marks what is no code. */
function buildTable(lengths: Uint8Array): Uint16Array {
  const longest = lengths.reduce((most, length) => Math.max(most, length), 1);
  const table = new Uint16Array(1 << longest);
  for (let length = 1, code = 0; length <= longest; length++, code *= 2) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1), code++) {
      if (code >> length) throw new Corrupt("data");
      let index = 0;
      for (let bit = 0; bit < length; bit++) index = (index << 1) | ((code >> bit) & 1);
      for (; index < table.length; index += 1 << length) table[index] = (symbol << 4) | length;
    }
  }
  return table;
}

type Tables = readonly [literals: Uint16Array, distances: Uint16Array];

const fixedTables: Tables = [
  buildTable(new Uint8Array(288).fill(8).fill(9, 144, 256).fill(7, 256, 280)),
  buildTable(new Uint8Array(32).fill(5)),
];

/**
 * Decompresses one deflate stream, and leaves `source` at the byte after it. fflate's reader does not tell where that
 * is, and what follows is the checksum.
 */
export function* inflate(process: Process, source: ByteSource, output: Writer): Task<void> {
  const inflater = new Inflater(source);
  try {
    yield* inflater.run(process, output);
  } catch (error) {
    // As with gzip, a log that is still being written can be read as far as it goes.
    if (error instanceof Corrupt && error.problem === "truncated") yield* inflater.flush(output);
    throw error;
  }
  yield* inflater.flush(output);
}

/** `inflate` for a stream of known sizes. The host takes a small one whole, in a third of the time. */
export function* inflateSized(
  process: Process,
  source: ByteSource,
  output: Writer,
  packed: number,
  size: number,
): Task<void> {
  if (Math.max(packed, size) > 2 ** 22) return yield* inflate(process, source, output);
  const bytes = yield* source.take(packed);
  if (process.budget.tick(64 + (size >> 5))) yield turn;
  yield* output.write(inflateWhole(bytes, size));
}

function inflateWhole(bytes: Uint8Array, size: number): Uint8Array {
  try {
    return concatBytes([...inflatePieces(bytes, size, "raw")]);
  } catch {
    throw new Corrupt("data");
  }
}

class Inflater {
  readonly #source: ByteSource;
  /** A match is copied by the word, and so may spill over its end. */
  readonly #window = new Uint8Array(history + chunkSize + longestMatch + 4);
  readonly #words = new DataView(this.#window.buffer);
  /** What the source last had in view, and a copy with room to read a word anywhere. */
  #input: { readonly bytes: Uint8Array; readonly padded: DataView } = { bytes: noBytes, padded: this.#words };
  #end = 0;
  #written = 0;
  /** How many bits of the source's next byte are used up. */
  #bit = 0;

  constructor(source: ByteSource) {
    this.#source = source;
  }

  *run({ budget }: Process, output: Writer): Task<void> {
    const source = this.#source;
    for (let isLast = false; !isLast; ) {
      yield* source.fill(lookahead);
      isLast = this.#bits(1) === 1;
      const kind = this.#bits(2);
      if (kind === 3) throw new Corrupt("data");
      if (kind === 0) {
        yield* this.#copyStored(output);
        continue;
      }
      const tables = kind === 1 ? fixedTables : this.#readTables();
      budget.charge(kind === 1 ? 1 : 512);
      while (!this.#expand(tables)) {
        if (this.#end >= history + chunkSize) yield* this.flush(output);
        if (budget.tick(chunkSize >> 4)) yield turn;
        yield* source.fill(lookahead);
      }
    }
    this.#bits(-this.#bit & 7);
  }

  *flush(output: Writer): Task<void> {
    const bytes = this.#window.slice(this.#written, this.#end);
    this.#window.copyWithin(0, Math.max(0, this.#end - history), this.#end);
    this.#written = this.#end = Math.min(history, this.#end);
    yield* output.write(bytes);
  }

  *#copyStored(output: Writer): Task<void> {
    this.#bits(-this.#bit & 7);
    const size = this.#bits(16);
    if ((size ^ this.#bits(16)) !== 0xffff) throw new Corrupt("data");
    if (this.#end + size > history + chunkSize) yield* this.flush(output);
    const bytes = yield* this.#source.takeUpTo(size);
    this.#window.set(bytes, this.#end);
    this.#end += bytes.length;
    if (bytes.length < size) throw new Corrupt("truncated");
  }

  #peek(): number {
    const { bytes, position } = this.#source;
    return (bytes[position]! | (bytes[position + 1]! << 8) | (bytes[position + 2]! << 16)) >> this.#bit;
  }

  #skip(count: number): void {
    const source = this.#source;
    source.position += (this.#bit + count) >> 3;
    this.#bit = (this.#bit + count) & 7;
    if (source.available < (this.#bit > 0 ? 1 : 0)) throw new Corrupt("truncated");
  }

  #bits(count: number): number {
    const value = this.#peek() & ((1 << count) - 1);
    this.#skip(count);
    return value;
  }

  #symbol(table: Uint16Array): number {
    const entry = table[this.#peek() & (table.length - 1)]!;
    if (entry === 0) throw new Corrupt("data");
    this.#skip(entry & 15);
    return entry >> 4;
  }

  #readTables(): Tables {
    const literalCount = this.#bits(5) + 257;
    const lengths = new Uint8Array(literalCount + this.#bits(5) + 1);
    const codeLengths = new Uint8Array(19);
    for (const symbol of lengthOrder.slice(0, this.#bits(4) + 4)) codeLengths[symbol] = this.#bits(3);
    const table = buildTable(codeLengths);
    for (let index = 0; index < lengths.length; ) {
      const symbol = this.#symbol(table);
      const count = symbol < 16 ? 1 : symbol === 18 ? 11 + this.#bits(7) : 3 + this.#bits(symbol - 14);
      const length = symbol < 16 ? symbol : symbol === 16 ? lengths[index - 1] : 0;
      if (length === undefined || index + count > lengths.length) throw new Corrupt("data");
      lengths.fill(length, index, index + count);
      index += count;
    }
    return [buildTable(lengths.subarray(0, literalCount)), buildTable(lengths.subarray(literalCount))];
  }

  /** Goes on until the block ends, which it tells, or the window is full, or the input needs filling. */
  #expand([literals, distances]: Tables): boolean {
    const source = this.#source;
    const { bytes } = source;
    if (bytes !== this.#input.bytes)
      this.#input = { bytes, padded: new DataView(concatBytes([bytes, new Uint8Array(16)]).buffer) };
    const input = this.#input.padded;
    const window = this.#window;
    const words = this.#words;
    const literalMask = literals.length - 1;
    const distanceMask = distances.length - 1;
    const start = 8 * source.position + this.#bit;
    const limit = 8 * (source.available < lookahead / 2 ? bytes.length : bytes.length - 16);
    let bit = start;
    let end = this.#end;
    let lastEnd = end;
    let symbol = 0;
    while (end < history + chunkSize && bit <= limit) {
      lastEnd = end;
      const next = input.getInt32(bit >> 3, true) >> (bit & 7);
      const entry = literals[next & literalMask]!;
      bit += entry & 15;
      symbol = entry === 0 ? noSymbol : entry >> 4;
      if (symbol < 256) {
        window[end++] = symbol;
        continue;
      }
      if (symbol === 256 || symbol > 285) break;
      const lengthBits = symbol === 285 ? 0 : extraBits(symbol - 257, 2);
      const length = lengthBases[symbol - 257]! + ((next >> (entry & 15)) & ((1 << lengthBits) - 1));
      bit += lengthBits;
      const code = distances[(input.getInt32(bit >> 3, true) >> (bit & 7)) & distanceMask]!;
      bit += code & 15;
      const distanceBits = extraBits(code >> 4, 1);
      const distance =
        distanceBases[code >> 4]! + ((input.getInt32(bit >> 3, true) >> (bit & 7)) & ((1 << distanceBits) - 1));
      bit += distanceBits;
      if (code === 0 || distance > end || distance > history) {
        symbol = noSymbol;
        break;
      }
      const stop = end + length;
      if (distance < 4) for (; end < stop; end++) window[end] = window[end - distance]!;
      else for (; end < stop; end += 4) words.setInt32(end, words.getInt32(end - distance, true), true);
      end = stop;
    }
    // The last symbol may have been made up of the padding.
    this.#end = bit > 8 * bytes.length ? lastEnd : end;
    this.#skip(bit - start);
    if (symbol > 285) throw new Corrupt("data");
    return symbol === 256;
  }
}

const noSymbol = 288;

/** A code names a range by its size and its top `precision` bits. This many more follow it, and give the rest. */
function extraBits(code: number, precision: number): number {
  return Math.max(0, (code >> precision) - 1);
}

function basesOf(count: number, precision: number, least: number): Int32Array {
  const bases = new Int32Array(count).fill(least);
  for (let code = 1; code < count; code++) bases[code] = bases[code - 1]! + (1 << extraBits(code - 1, precision));
  return bases;
}

const lengthBases = basesOf(29, 2, 3).fill(longestMatch, 28);
const distanceBases = basesOf(32, 1, 1);
