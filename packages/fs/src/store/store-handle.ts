import { type FileHandle, type Stat, SystemError, type Task } from "@x/kernel";
import type { Content } from "../memory/content.ts";

/** A file of a store while it is open. All its handles share it. */
export interface OpenFile {
  /** `undefined` once it has been removed. */
  path: string | undefined;
  readonly content: Content;
  dirty: boolean;
  handles: number;
}

export class StoreHandle implements FileHandle {
  #file: OpenFile | undefined;
  readonly #stat: Stat;
  readonly #release: (file: OpenFile) => Task<void>;

  constructor(file: OpenFile, stat: Stat, release: (file: OpenFile) => Task<void>) {
    file.handles++;
    this.#file = file;
    this.#stat = stat;
    this.#release = release;
  }

  *read(position: number, length: number): Task<Uint8Array> {
    return this.#open().content.read(position, length);
  }

  *write(position: number, bytes: Uint8Array): Task<void> {
    this.#edit().write(position, bytes);
  }

  *truncate(size: number): Task<void> {
    this.#edit().truncate(size);
  }

  *stat(): Task<Stat> {
    return { ...this.#stat, size: this.#open().content.size };
  }

  *close(): Task<void> {
    const file = this.#file;
    this.#file = undefined;
    if (file) yield* this.#release(file);
  }

  #edit(): Content {
    const file = this.#open();
    file.dirty = true;
    return file.content;
  }

  #open(): OpenFile {
    if (!this.#file) throw new SystemError("EBADF");
    return this.#file;
  }
}
