import { closeSync, fstatSync, ftruncateSync, readSync, type Stats, writeSync } from "node:fs";
import { chunkSize, type FileHandle, just, noBytes, type Stat, SystemError, type Task } from "@x/kernel";
import { onHost } from "./host-errors.ts";

export interface DiskHandleOwner {
  describe(stats: Stats): Stat;
  onClose(): void;
}

/** Most reads past the known size find nothing, so they share one buffer. */
let spare: Uint8Array | undefined;

export class DiskHandle implements FileHandle {
  #descriptor: number | undefined;
  readonly #sizeAtOpen: number;
  readonly #owner: DiskHandleOwner;

  constructor(descriptor: number, size: number, owner: DiskHandleOwner) {
    this.#descriptor = descriptor;
    this.#sizeAtOpen = size;
    this.#owner = owner;
  }

  *read(position: number, length: number): Task<Uint8Array> {
    const expected = Math.min(length, this.#sizeAtOpen - position);
    spare ??= new Uint8Array(chunkSize);
    const buffer = expected > 0 ? this.allocate(expected) : spare;
    const count = onHost(() => readSync(this.#open(), buffer, 0, Math.min(length, buffer.length), position));
    if (count === 0) return noBytes;
    return buffer === spare ? buffer.slice(0, count) : buffer.subarray(0, count);
  }

  *write(position: number, bytes: Uint8Array): Task<void> {
    for (let sent = 0; sent < bytes.length; ) {
      sent += onHost(() => writeSync(this.#open(), bytes, sent, bytes.length - sent, position + sent));
    }
  }

  *truncate(size: number): Task<void> {
    onHost(() => ftruncateSync(this.#open(), size));
  }

  *stat(): Task<Stat> {
    return this.#owner.describe(onHost(() => fstatSync(this.#open())));
  }

  *close(): Task<void> {
    const descriptor = this.#descriptor;
    if (descriptor === undefined) return;
    this.#descriptor = undefined;
    this.#owner.onClose();
    onHost(() => closeSync(descriptor));
  }

  protected allocate(length: number): Uint8Array {
    return new Uint8Array(length);
  }

  /** The host reuses a closed descriptor's number, perhaps for one of the embedder's files. */
  #open(): number {
    if (this.#descriptor === undefined) throw new SystemError("EBADF");
    return this.#descriptor;
  }
}

/** One of many files that a command reads once and drops. */
export class ListedHandle extends DiskHandle {
  static #slab = new ArrayBuffer(0);
  static #used = 0;
  readonly #stat: Stat;

  constructor(descriptor: number, stat: Stat, owner: DiskHandleOwner) {
    super(descriptor, stat.size, owner);
    this.#stat = stat;
  }

  override stat(): Task<Stat> {
    return just(this.#stat);
  }

  /** A buffer costs more to make and to collect than a small file does to read, so several files share one. */
  protected override allocate(length: number): Uint8Array {
    if (length > chunkSize / 4) return super.allocate(length);
    if (ListedHandle.#used + length > ListedHandle.#slab.byteLength) {
      ListedHandle.#slab = new ArrayBuffer(chunkSize);
      ListedHandle.#used = 0;
    }
    ListedHandle.#used += length;
    return new Uint8Array(ListedHandle.#slab, ListedHandle.#used - length, length);
  }
}
