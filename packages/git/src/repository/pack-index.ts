import type { Process, Stream, Task } from "@x/kernel";
import { fingerprintOf, readRange, withFile } from "../cache/files.ts";
import { memoryOf } from "../cache/memory.ts";
import type { Table } from "../cache/pool.ts";
import { fatal, type GitFailure } from "../failure.ts";
import { idAt, idSize, leadOf, viewOf } from "./bytes.ts";

/** An index is a header, 256 running totals by first byte, then ids, checksums, offsets and long offsets. */
const totalsStart = 8;
const idsStart = totalsStart + 256 * 4;
/** In objects. */
const pageSize = 512;
const isLong = 2 ** 31;

/** Some objects that follow each other in an index. Positions count from the index's first. */
class Page {
  readonly start: number;
  readonly end: number;
  readonly #ids: Uint8Array;
  readonly #leads: DataView;
  readonly #offsets: DataView;

  constructor(start: number, ids: Uint8Array, offsets: Uint8Array) {
    this.start = start;
    this.end = start + ids.length / idSize;
    this.#ids = ids;
    this.#leads = viewOf(ids);
    this.#offsets = viewOf(offsets);
  }

  idAt(position: number): string {
    return idAt(this.#ids, (position - this.start) * idSize);
  }

  offsetAt(position: number): number {
    return this.#offsets.getUint32((position - this.start) * 4);
  }

  /** The position of the first id that does not sort before `prefix`. */
  firstFrom(prefix: string, lead: number): number {
    let low = this.start;
    for (let high = this.end; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = this.#leads.getUint32((middle - this.start) * idSize);
      if (found < lead || (found === lead && this.idAt(middle) < prefix)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Says where each object of a pack starts. It is read by the page, since a large one has tens of megabytes. */
export class PackIndex {
  readonly count: number;
  readonly fingerprint: string;
  readonly #process: Process;
  readonly #path: string;
  readonly #header: DataView;
  /** By their first positions. */
  readonly #pages: Table<number, Page>;
  #stream: Stream | undefined;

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
    this.#pages = memoryOf(process).facts.table(`pages of ${fingerprint}`);
  }

  /** Where an object starts in the pack, if it is there. */
  *locate(id: string): Task<number | undefined> {
    const { page, position } = yield* this.#seek(id);
    if (page?.idAt(position) !== id) return undefined;
    const offset = page.offsetAt(position);
    if (offset < isLong) return offset;
    // Those past 2 GiB stand in a table of their own.
    const long = yield* this.#read(idsStart + this.count * (idSize + 8) + (offset - isLong) * 8, 8);
    return Number(viewOf(long).getBigUint64(0));
  }

  /** The ids that begin with a prefix of at least two digits. */
  *matching(prefix: string): Task<string[]> {
    const ids: string[] = [];
    for (let { page, position } = yield* this.#seek(prefix); page && position < this.count; position++) {
      if (position === page.end) page = this.#pages.get(position) ?? (yield* this.#readPage(position));
      const id = page.idAt(position);
      if (!id.startsWith(prefix)) break;
      this.#process.budget.require("maxArrayElements", ids.push(id));
    }
    return ids;
  }

  /**
   * The first id that does not sort before `prefix`. There is no page if none has the same first byte. Ids are spread
   * evenly, so the first guess is nearly always the right page.
   */
  *#seek(prefix: string): Task<{ page: Page | undefined; position: number }> {
    const lead = leadOf(prefix);
    let low = this.#countBefore(lead >>> 24);
    let high = this.#countBefore((lead >>> 24) + 1);
    if (high > this.count) throw this.#corrupt();
    let found: Page | undefined;
    let guess = low + Math.floor(((high - low) * (lead & 0xffffff)) / 2 ** 24);
    for (; low < high; guess = (low + high) >>> 1) {
      const start = guess - (guess % pageSize);
      const page = this.#pages.get(start) ?? (yield* this.#readPage(start));
      const position = page.firstFrom(prefix, lead);
      if (position === page.end) low = position;
      else [found, high] = [page, position];
      if (found === page && position > start) break;
    }
    return { page: found, position: high };
  }

  #corrupt(): GitFailure {
    return fatal(`${this.#path} is corrupt`);
  }

  #countBefore(firstByte: number): number {
    return firstByte === 0 ? 0 : this.#header.getUint32(totalsStart + (firstByte - 1) * 4);
  }

  *#readPage(start: number): Task<Page> {
    const length = Math.min(pageSize, this.count - start);
    this.#process.budget.charge(length >> 3);
    const ids = yield* this.#read(idsStart + start * idSize, length * idSize);
    const offsets = yield* this.#read(idsStart + this.count * (idSize + 4) + start * 4, length * 4);
    // There can be more small packs than files may be open.
    if (length === this.count) {
      yield* this.#stream!.close();
      this.#stream = undefined;
    }
    return this.#pages.set(start, new Page(start, ids, offsets), ids.length + offsets.length + 600);
  }

  *#read(offset: number, length: number): Task<Uint8Array> {
    this.#stream ??= yield* this.#process.files.open(this.#path);
    const bytes = yield* readRange(this.#stream, offset, length);
    if (bytes.length < length) throw this.#corrupt();
    return bytes;
  }
}
