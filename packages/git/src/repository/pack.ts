import { noBytes, type Process, type Stream, type Task } from "@x/kernel";
import { fingerprintAt, readRange } from "../cache/files.ts";
import { memoryOf } from "../cache/memory.ts";
import type { Table } from "../cache/pool.ts";
import { fatal, type GitFailure } from "../failure.ts";
import { idAt, idSize } from "./bytes.ts";
import { applyDelta, inflate } from "./compression.ts";
import { PackIndex } from "./pack-index.ts";

export type ObjectType = "blob" | "tree" | "commit" | "tag";

export interface GitObject {
  readonly type: ObjectType;
  readonly content: Uint8Array;
}

/** An object as it was unpacked. */
export interface StoredObject extends GitObject {
  /** Set once its content has been found to have this id. */
  id: string | undefined;
}

interface PackEntry {
  readonly type: ObjectType | undefined;
  readonly content: Uint8Array;
  /** Where the object starts that a delta applies to. */
  readonly base: number | undefined;
}

const types = [undefined, "commit", "tree", "blob", "tag"] as const;
const deltaByOffset = 6;
const deltaById = 7;
const longestChain = 10_000;
const longestHeader = 32;
/** The first is enough for the whole of most objects. Commits often follow one another, and are read ahead. */
const shortestRead = { elsewhere: 1024, onwards: 8192 };

/** What an object in memory takes. */
export function sizeOfObject({ content }: GitObject): number {
  return content.length + 300;
}

/** One pack. Only the objects that are asked for are read, so its size does not matter. */
export class Pack {
  readonly index: PackIndex;
  /** Of the pack and its index. */
  readonly fingerprint: string;
  readonly #process: Process;
  readonly #path: string;
  /** By offset. Neighbouring objects share the bases of their deltas. */
  readonly #objects: Table<number, StoredObject>;
  #stream: Stream | undefined;
  #lastRead = { offset: 0, bytes: noBytes };

  /** `stem` is its path without `.pack`. */
  static *open(process: Process, stem: string): Task<Pack | undefined> {
    const index = yield* PackIndex.open(process, `${stem}.idx`);
    const fingerprint = yield* fingerprintAt(process.files, `${stem}.pack`);
    return index && fingerprint ? new Pack(process, `${stem}.pack`, index, fingerprint) : undefined;
  }

  private constructor(process: Process, path: string, index: PackIndex, fingerprint: string) {
    this.#process = process;
    this.#path = path;
    this.index = index;
    this.fingerprint = `${fingerprint} ${index.fingerprint}`;
    this.#objects = memoryOf(process).contents.table(this.fingerprint);
  }

  *read(start: number): Task<StoredObject> {
    const deltas: { offset: number; delta: Uint8Array }[] = [];
    let offset = start;
    let held = 0;
    let object = this.#objects.get(offset);
    while (!object) {
      const { type, content, base } = yield* this.#readEntry(offset);
      if (type) object = this.#keep(offset, type, content);
      else {
        if (base === undefined || base < 0 || deltas.push({ offset, delta: content }) > longestChain)
          throw this.#corrupt();
        held += content.length;
        this.#process.budget.require("maxMemoryBytes", held);
        offset = base;
        object = this.#objects.get(offset);
      }
    }
    for (const { offset, delta } of deltas.reverse())
      object = this.#keep(offset, object.type, applyDelta(object.content, delta, this.#process.budget));
    return object;
  }

  #corrupt(): GitFailure {
    return fatal(`${this.#path} is corrupt`);
  }

  #keep(offset: number, type: ObjectType, content: Uint8Array): StoredObject {
    const object = { type, content, id: undefined };
    return this.#objects.set(offset, object, sizeOfObject(object));
  }

  *#readEntry(offset: number): Task<PackEntry> {
    const head = yield* this.#readBytes(offset, longestHeader);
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
      base = yield* this.index.locate(idAt(head, next));
      next += idSize;
    }
    if (!Number.isSafeInteger(size)) throw this.#corrupt();
    this.#process.budget.require("maxMemoryBytes", size);
    // A pack does not say how long the deflated form is, but deflate spends at most nine bits on a byte.
    const deflated = yield* this.#readBytes(offset + next, Math.ceil(size * 1.125) + 64);
    return { type: types[kind], content: yield* inflate(deflated, this.#process.budget, size), base };
  }

  *#readBytes(offset: number, length: number): Task<Uint8Array> {
    const last = this.#lastRead;
    const end = last.offset + last.bytes.length;
    if (offset < last.offset || offset + length > end) {
      const least =
        offset > last.offset + longestHeader && offset <= end ? shortestRead.onwards : shortestRead.elsewhere;
      this.#stream ??= yield* this.#process.files.open(this.#path);
      this.#lastRead = { offset, bytes: yield* readRange(this.#stream, offset, Math.max(length, least)) };
    }
    const start = offset - this.#lastRead.offset;
    return this.#lastRead.bytes.subarray(start, start + length);
  }
}
