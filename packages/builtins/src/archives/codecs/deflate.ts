import { createDeflater, inflate as inflatePieces } from "@x/codecs";
import { chunkSize, concatBytes, type Process, type Task, turn, type Writer } from "@x/kernel";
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
export function inflate(process: Process, source: ByteSource, output: Writer): Task<void> {
  return new Inflater(source).run(process, output);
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
  readonly #window = new Uint8Array(history + chunkSize + longestMatch);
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
        if (this.#end >= history + chunkSize) yield* this.#flush(output);
        if (budget.tick(chunkSize >> 4)) yield turn;
        yield* source.fill(lookahead);
      }
    }
    this.#bits(-this.#bit & 7);
    yield* this.#flush(output);
  }

  *#flush(output: Writer): Task<void> {
    const bytes = this.#window.slice(this.#written, this.#end);
    this.#window.copyWithin(0, Math.max(0, this.#end - history), this.#end);
    this.#written = this.#end = Math.min(history, this.#end);
    yield* output.write(bytes);
  }

  *#copyStored(output: Writer): Task<void> {
    this.#bits(-this.#bit & 7);
    const size = this.#bits(16);
    if ((size ^ this.#bits(16)) !== 0xffff) throw new Corrupt("data");
    if (this.#end + size > history + chunkSize) yield* this.#flush(output);
    this.#window.set(yield* this.#source.take(size), this.#end);
    this.#end += size;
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
    const window = this.#window;
    const limit = source.available < lookahead / 2 ? Infinity : source.bytes.length - 16;
    while (this.#end < history + chunkSize && source.position < limit) {
      const symbol = this.#symbol(literals);
      if (symbol === 256) return true;
      if (symbol < 256) {
        window[this.#end++] = symbol;
        continue;
      }
      const length = symbol === 285 ? longestMatch : 3 + this.#ranged(symbol - 257, 2);
      const distance = 1 + this.#ranged(this.#symbol(distances), 1);
      if (symbol > 285 || distance > Math.min(this.#end, history)) throw new Corrupt("data");
      let end = this.#end;
      for (const stop = end + length; end < stop; end++) window[end] = window[end - distance]!;
      this.#end = end;
    }
    return false;
  }

  /** A code names a range by its size and its top `precision` bits; the rest of the value follows it. */
  #ranged(code: number, precision: number): number {
    const extra = (code >> precision) - 1;
    if (extra <= 0) return code;
    return (((1 << precision) | (code & ((1 << precision) - 1))) << extra) + this.#bits(extra);
  }
}
