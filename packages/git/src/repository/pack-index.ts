import type { Process, Stream, Task } from "@x/kernel";
import { fingerprintOf, readRange, withFile } from "../cache/files.ts";
import { memoryOf } from "../cache/memory.ts";
import type { Table } from "../cache/pool.ts";
import { fatal, type GitFailure } from "../failure.ts";
import { idAt, idSize, leadOf, viewOf } from "./bytes.ts";

/** An index is a header, 256 running totals by first byte, then ids, checksums, offsets and long offsets. */
const totalsStart = 8;
const idsStart = totalsStart + 256 * 4;
/** A section has about this many objects, or else all that share a first byte. */
const sectionSize = 1024;
const isLong = 2 ** 31;

/** The objects whose ids begin with the same few bits. */
export class Section {
  readonly #ids: Uint8Array;
  readonly #leads: DataView;
  readonly #offsets: Float64Array;

  constructor(ids: Uint8Array, offsets: Float64Array) {
    this.#ids = ids;
    this.#leads = viewOf(ids);
    this.#offsets = offsets;
  }

  /** Where an object starts in the pack, if it is there. */
  locate(id: string): number | undefined {
    const position = this.#firstFrom(id);
    return this.#idAt(position) === id ? this.#offsets[position] : undefined;
  }

  matching(prefix: string): string[] {
    const ids: string[] = [];
    for (let position = this.#firstFrom(prefix); ; position++) {
      const id = this.#idAt(position);
      if (!id?.startsWith(prefix)) return ids;
      ids.push(id);
    }
  }

  #idAt(position: number): string | undefined {
    return position < this.#offsets.length ? idAt(this.#ids, position * idSize) : undefined;
  }

  /** The position of the first id that does not sort before `prefix`. */
  #firstFrom(prefix: string): number {
    const lead = leadOf(prefix);
    let low = 0;
    for (let high = this.#offsets.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = this.#leads.getUint32(middle * idSize);
      if (found < lead || (found === lead && this.#idAt(middle)! < prefix)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Says where each object of a pack starts. It is read by the section, since a large one has tens of megabytes. */
export class PackIndex {
  readonly count: number;
  readonly fingerprint: string;
  readonly #process: Process;
  readonly #path: string;
  readonly #header: DataView;
  /** How many first bytes share a section. */
  readonly #span: number;
  readonly #sections: Table<number, Section>;

  static open(process: Process, path: string): Task<PackIndex | undefined> {
    return withFile(process.files, path, function* (stream) {
      const stat = yield* stream.stat();
      const header = viewOf(yield* readRange(stream, 0, idsStart));
      if (header.byteLength < idsStart || header.getUint32(4) !== 2)
        throw fatal(`${path} is corrupt, or not of version 2`);
      const index = new PackIndex(process, path, header, fingerprintOf(stream, stat));
      if (stat.size < idsStart + index.count * (idSize + 8)) throw index.#corrupt();
      return index;
    });
  }

  private constructor(process: Process, path: string, header: DataView, fingerprint: string) {
    this.#process = process;
    this.#path = path;
    this.#header = header;
    this.fingerprint = fingerprint;
    this.count = this.#countBefore(256);
    this.#span = Math.max(1, 256 >> (32 - Math.clz32(this.count / sectionSize)));
    this.#sections = memoryOf(process).facts.table(`sections of ${fingerprint}`);
  }

  /** The section for an id, or for a prefix of at least two digits. */
  *sectionFor(id: string): Task<Section> {
    const first = (leadOf(id) >>> 24) & -this.#span;
    const known = this.#sections.get(first);
    if (known) return known;
    const start = this.#countBefore(first);
    const length = this.#countBefore(first + this.#span) - start;
    if (length < 0 || start + length > this.count) throw this.#corrupt();
    const size = length * (idSize + 8);
    this.#process.budget.require("maxMemoryBytes", size);
    this.#process.budget.charge(length >> 3);
    const section = yield* withFile(this.#process.files, this.#path, (stream) => this.#read(stream, start, length));
    if (!section) throw fatal(`${this.#path} was removed while it was being read; run the command again`);
    return this.#sections.set(first, section, size + 500);
  }

  *locate(id: string): Task<number | undefined> {
    return (yield* this.sectionFor(id)).locate(id);
  }

  #corrupt(): GitFailure {
    return fatal(`${this.#path} is corrupt`);
  }

  #countBefore(firstByte: number): number {
    return firstByte === 0 ? 0 : this.#header.getUint32(totalsStart + (firstByte - 1) * 4);
  }

  *#read(stream: Stream, start: number, length: number): Task<Section> {
    const offsetsStart = idsStart + this.count * (idSize + 4);
    const ids = yield* this.#readWhole(stream, idsStart + start * idSize, length * idSize);
    const offsets = widen(viewOf(yield* this.#readWhole(stream, offsetsStart + start * 4, length * 4)));
    // Those past 2 GiB stand in a table of their own, in the same order.
    const first = offsets.find((offset) => offset >= isLong);
    if (first === undefined) return new Section(ids, offsets);
    const count = offsets.filter((offset) => offset >= isLong).length;
    const long = viewOf(
      yield* this.#readWhole(stream, offsetsStart + this.count * 4 + (first - isLong) * 8, count * 8),
    );
    for (const [position, offset] of offsets.entries()) {
      if (offset < isLong) continue;
      if (offset < first || offset >= first + count) throw this.#corrupt();
      offsets[position] = Number(long.getBigUint64((offset - first) * 8));
    }
    return new Section(ids, offsets);
  }

  *#readWhole(stream: Stream, offset: number, length: number): Task<Uint8Array> {
    const bytes = yield* readRange(stream, offset, length);
    if (bytes.length < length) throw this.#corrupt();
    return bytes;
  }
}

function widen(words: DataView): Float64Array {
  const numbers = new Float64Array(words.byteLength / 4);
  for (let position = 0; position < numbers.length; position++) numbers[position] = words.getUint32(position * 4);
  return numbers;
}
