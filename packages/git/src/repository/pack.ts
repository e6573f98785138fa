import { bytesToHex } from "@noble/hashes/utils.js";
import { concatBytes, type Process, type Stream, type Task } from "@x/kernel";
import { fatal, type GitFailure } from "../failure.ts";
import { applyDelta, inflate } from "./compression.ts";

export type ObjectType = "blob" | "tree" | "commit" | "tag";

export interface GitObject {
  readonly type: ObjectType;
  readonly content: Uint8Array;
}

const types = [undefined, "commit", "tree", "blob", "tag"] as const;
const deltaByOffset = 6;
const deltaById = 7;
const idSize = 20;
/** An index is a header, 256 running totals by first byte, then ids, checksums, offsets and long offsets. */
const totalsStart = 8;
const idsStart = totalsStart + 256 * 4;
const longestChain = 10_000;
const cacheSize = 32 << 20;
/** Enough for the header and the whole of most objects. */
const firstRead = 1024;

/** One pack. Only the objects that are asked for are read, so its size does not matter. */
export class Pack {
  readonly count: number;
  readonly #process: Process;
  readonly #path: string;
  readonly #index: Uint8Array;
  readonly #view: DataView;
  /** By offset. Neighbouring objects share the bases of their deltas. */
  readonly #cache = new Map<number, GitObject>();
  #cached = 0;
  #stream: Stream | undefined;

  constructor(process: Process, path: string, index: Uint8Array) {
    this.#process = process;
    this.#path = path;
    this.#index = index;
    this.#view = new DataView(index.buffer, index.byteOffset, index.length);
    if (index.length < idsStart || this.#view.getUint32(4) !== 2)
      throw fatal(`the index of ${path} is corrupt, or not of version 2`);
    this.count = this.#view.getUint32(idsStart - 4);
    if (index.length < idsStart + this.count * (idSize + 8)) throw this.#corrupt();
  }

  /** Where an object starts, if it is here. */
  locate(id: string): number | undefined {
    const position = this.#firstFrom(id);
    return position < this.count && this.#idAt(position) === id ? this.#offsetAt(position) : undefined;
  }

  matching(prefix: string): string[] {
    const ids: string[] = [];
    for (let position = this.#firstFrom(prefix); position < this.count; position++) {
      const id = this.#idAt(position);
      if (!id.startsWith(prefix)) break;
      ids.push(id);
    }
    return ids;
  }

  *read(start: number): Task<GitObject> {
    const deltas: { offset: number; delta: Uint8Array }[] = [];
    let offset = start;
    let held = 0;
    let object = this.#cache.get(offset);
    while (!object) {
      const { type, content, base } = yield* this.#readEntry(offset);
      if (type) object = this.#remember(offset, { type, content });
      else {
        if (base === undefined || base < 0 || deltas.push({ offset, delta: content }) > longestChain)
          throw this.#corrupt();
        held += content.length;
        this.#process.budget.require("maxMemoryBytes", held);
        offset = base;
        object = this.#cache.get(offset);
      }
    }
    for (const { offset, delta } of deltas.reverse()) {
      object = this.#remember(offset, {
        type: object.type,
        content: applyDelta(object.content, delta, this.#process.budget),
      });
    }
    return object;
  }

  #corrupt(): GitFailure {
    return fatal(`${this.#path} is corrupt`);
  }

  #idAt(position: number): string {
    const start = idsStart + position * idSize;
    return bytesToHex(this.#index.subarray(start, start + idSize));
  }

  /** The position of the first id that does not sort before `prefix`. */
  #firstFrom(prefix: string): number {
    let low = 0;
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.#idAt(middle) < prefix) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #offsetAt(position: number): number {
    const offsets = idsStart + this.count * (idSize + 4);
    const offset = this.#view.getUint32(offsets + position * 4);
    if (offset < 2 ** 31) return offset;
    const place = offsets + this.count * 4 + (offset - 2 ** 31) * 8;
    if (place + 8 > this.#index.length) throw this.#corrupt();
    return Number(this.#view.getBigUint64(place));
  }

  #remember(offset: number, object: GitObject): GitObject {
    this.#cache.set(offset, object);
    this.#cached += object.content.length;
    for (const [oldest, { content }] of this.#cache) {
      if (this.#cached <= cacheSize) break;
      this.#cache.delete(oldest);
      this.#cached -= content.length;
    }
    return object;
  }

  *#readEntry(offset: number): Task<{ type: ObjectType | undefined; content: Uint8Array; base: number | undefined }> {
    const head = yield* this.#readBytes(offset, firstRead);
    if (head.length < idSize) throw this.#corrupt();
    const kind = (head[0]! >> 4) & 7;
    let size = head[0]! & 0xf;
    let next = 0;
    for (let scale = 16; head[next++]! > 0x7f; scale *= 128) size += (head[next]! & 0x7f) * scale;
    let base: number | undefined;
    if (kind === deltaByOffset) {
      let distance = head[next]! & 0x7f;
      while (head[next++]! > 0x7f) distance = (distance + 1) * 128 + (head[next]! & 0x7f);
      base = offset - distance;
    } else if (kind === deltaById) {
      base = this.locate(bytesToHex(head.subarray(next, next + idSize)));
      next += idSize;
    }
    if (!Number.isSafeInteger(size)) throw this.#corrupt();
    this.#process.budget.require("maxMemoryBytes", size);
    // A pack does not say how long the deflated form is, but deflate spends at most nine bits on a byte.
    const longest = next + Math.ceil(size * 1.125) + 64;
    const bytes = longest <= head.length ? head : yield* this.#readBytes(offset, longest);
    return {
      type: types[kind],
      content: yield* inflate(bytes.subarray(next, longest), this.#process.budget, size),
      base,
    };
  }

  *#readBytes(offset: number, length: number): Task<Uint8Array> {
    this.#stream ??= yield* this.#process.files.open(this.#path);
    yield* this.#stream.seek(offset);
    const chunks: Uint8Array[] = [];
    for (let missing = length; missing > 0; ) {
      const chunk = yield* this.#stream.read(missing);
      if (!chunk) break;
      chunks.push(chunk);
      missing -= chunk.length;
    }
    return concatBytes(chunks);
  }
}
