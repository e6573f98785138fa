import type { ContentLoader } from "@x/fs";
import { done, type FileHandle, just, runTaskSync, type Stat, SystemError, type Task } from "@x/kernel";
import { type ChunkUser, gatherChunks } from "@x/review/content";
import { newHash } from "./hash.ts";
import type { LogFile } from "./log-file.ts";

export interface Extent {
  readonly file: LogFile;
  readonly offset: number;
}

const chunkBytes = 2 ** 20;

/** Bytes that a store holds. They are in memory only while the disk has no room for them. */
export class Content {
  readonly hash: string;
  readonly size: number;
  place: Extent | Uint8Array;
  /** What was read back from an earlier process's file is checked before it is used. */
  #isChecked: boolean;

  constructor(hash: string, size: number, place: Extent | Uint8Array, isChecked: boolean) {
    this.hash = hash;
    this.size = size;
    this.place = place;
    this.#isChecked = isChecked;
  }

  /** If the bytes are damaged, it fails after the last of them. */
  *stream(use: ChunkUser): Task<void> {
    const hash = this.#isChecked ? undefined : newHash();
    for (let position = 0; position < this.size; position += chunkBytes) {
      const chunk = this.#slice(position, chunkBytes);
      hash?.update(chunk);
      yield* use(chunk);
    }
    if (hash && hash.digest("hex") !== this.hash) throw damaged();
    this.#isChecked = true;
  }

  read(): Task<Uint8Array> {
    return gatherChunks((use) => this.stream(use));
  }

  /** Lets an overlay read it where it lies. */
  get loader(): ContentLoader {
    const { size, hash } = this;
    return Object.assign(() => runTaskSync(this.read()), { size, hash, open: () => this.#open() });
  }

  *#open(): Task<FileHandle> {
    if (!this.#isChecked) yield* this.stream(() => done);
    const refuse = (): never => {
      throw new SystemError("EBADF");
    };
    return {
      read: (position, length) => just(this.#slice(position, length)),
      write: refuse,
      truncate: refuse,
      // An overlay answers `stat` from its own inode.
      stat: () => just({ size: this.size } as Stat),
      close: () => done,
    };
  }

  #slice(position: number, most: number): Uint8Array {
    const { place } = this;
    const length = Math.max(0, Math.min(most, this.size - position));
    if (place instanceof Uint8Array) return place.subarray(position, position + length);
    const bytes = place.file.read(place.offset + position, length);
    if (bytes.length < length) throw damaged();
    return bytes;
  }
}

function damaged(): SystemError {
  return new SystemError("EIO", "Input/output error (the session's copy of the file is damaged)");
}
