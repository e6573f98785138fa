import type { Storage } from "./storage.ts";

/** A file in memory: a journal, or a temporary table. */
export class ScratchFile {
  readonly #storage: Storage;
  #buffer = new Uint8Array();
  size = 0;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  read(offset: number, length: number): Uint8Array {
    return this.#buffer.subarray(offset, Math.min(offset + length, this.size));
  }

  write(offset: number, bytes: Uint8Array): void {
    if (offset + bytes.length > this.size) this.truncate(offset + bytes.length);
    this.#buffer.set(bytes, offset);
  }

  truncate(size: number): void {
    if (size > this.#buffer.length) {
      const capacity = Math.ceil(size * 1.5);
      this.#storage.hold(capacity - this.#buffer.length);
      const larger = new Uint8Array(capacity);
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    this.#buffer.fill(0, size, this.size);
    this.size = size;
  }

  close(): void {
    this.#storage.hold(-this.#buffer.length);
  }
}
