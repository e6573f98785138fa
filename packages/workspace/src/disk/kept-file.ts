import { done, type FileHandle, just, type Stat, SystemError, type Task } from "@x/kernel";

const overhead = 200;

/** A file's bytes in memory. It has no state, so all of its readers share it. */
export class KeptFile implements FileHandle {
  readonly #stat: Stat;
  readonly #bytes: Uint8Array;

  constructor(stat: Stat, bytes: Uint8Array) {
    this.#stat = stat;
    this.#bytes = bytes;
  }

  /** What it takes in memory, roughly. */
  get size(): number {
    return this.#bytes.length + overhead;
  }

  read(position: number, length: number): Task<Uint8Array> {
    return just(this.#bytes.subarray(position, position + length));
  }

  write(): never {
    throw new SystemError("EBADF");
  }

  truncate(): never {
    throw new SystemError("EBADF");
  }

  stat(): Task<Stat> {
    return just(this.#stat);
  }

  close(): Task<void> {
    return done;
  }
}
