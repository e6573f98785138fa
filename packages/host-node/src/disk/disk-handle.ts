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

/** Buffers of `chunkSize` that closed files have given back. */
const idleBuffers: Uint8Array[] = [];
const maxIdleBuffers = 16;

/** One of many files that a command reads once. New memory costs more than the reading, so they pass buffers on. */
export class ListedHandle extends DiskHandle {
  readonly #stat: Stat;
  readonly #borrowed: Uint8Array[] = [];

  constructor(descriptor: number, stat: Stat, owner: DiskHandleOwner) {
    super(descriptor, stat.size, owner);
    this.#stat = stat;
  }

  /** It takes the size's word for where the file ends, unless that is 0, as it is for those in `/proc`. */
  override read(position: number, length: number): Task<Uint8Array> {
    return position > 0 && position === this.#stat.size ? just(noBytes) : super.read(position, length);
  }

  override stat(): Task<Stat> {
    return just(this.#stat);
  }

  override close(): Task<void> {
    for (let buffer = this.#borrowed.pop(); buffer; buffer = this.#borrowed.pop())
      if (idleBuffers.length < maxIdleBuffers) idleBuffers.push(buffer);
    return super.close();
  }

  protected override allocate(length: number): Uint8Array {
    if (length > chunkSize || this.#borrowed.length === maxIdleBuffers) return super.allocate(length);
    const buffer = idleBuffers.pop() ?? new Uint8Array(chunkSize);
    this.#borrowed.push(buffer);
    return buffer.subarray(0, length);
  }
}
