import { outerPath } from "@x/fs/internal";
import { DiskFileSystem } from "@x/host-node";
import type { Attributes, FileHandle, NewEntry, Stat, Task } from "@x/kernel";

/** Hears of what scripts do to a disk. A write waits for it, and fails if it does. Paths are the host's. */
export interface DiskWitness {
  write(path: string): Task<void>;
  link(existing: string, path: string): Task<void>;
  move(from: string, to: string): Task<void>;
  /** The file may change at any time, until what this gives is called. */
  hold(path: string): () => void;
  read?: ((path: string, stat: Stat) => void) | undefined;
}

/** A disk that can be given a witness. Real programs write past it. */
export class WitnessedDisk extends DiskFileSystem {
  witness: DiskWitness | undefined;

  override open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    if (access === "read") return this.witnessRead(path, super.open(path, access));
    return this.witness ? this.#openWriter(this.witness, path, access) : super.open(path, access);
  }

  override *create(path: string, entry: NewEntry): Task<void> {
    if (this.witness) yield* this.witness.write(this.#onHost(path));
    yield* super.create(path, entry);
  }

  override *link(existing: string, path: string): Task<void> {
    if (this.witness) yield* this.witness.link(this.#onHost(existing), this.#onHost(path));
    yield* super.link(existing, path);
  }

  override *remove(path: string): Task<void> {
    if (this.witness) yield* this.witness.write(this.#onHost(path));
    yield* super.remove(path);
  }

  override *rename(from: string, to: string): Task<void> {
    if (this.witness) yield* this.witness.move(this.#onHost(from), this.#onHost(to));
    yield* super.rename(from, to);
  }

  override *setAttributes(path: string, attributes: Attributes): Task<void> {
    if (this.witness && attributes.mode !== undefined) yield* this.witness.write(this.#onHost(path));
    yield* super.setAttributes(path, attributes);
  }

  /** Tells of a file that is opened for a script to read. */
  protected witnessRead(path: string, opening: Task<FileHandle>): Task<FileHandle> {
    return this.witness?.read ? this.#openReader(path, opening) : opening;
  }

  *#openReader(path: string, opening: Task<FileHandle>): Task<FileHandle> {
    const handle = yield* opening;
    this.witness?.read?.(this.#onHost(path), yield* handle.stat());
    return handle;
  }

  *#openWriter(witness: DiskWitness, path: string, access: "write" | "replace"): Task<FileHandle> {
    yield* witness.write(this.#onHost(path));
    const handle = yield* super.open(path, access);
    const [release, close] = [witness.hold(this.#onHost(path)), handle.close.bind(handle)];
    handle.close = () => {
      release();
      return close();
    };
    return handle;
  }

  #onHost(path: string): string {
    return outerPath(this.directory, path);
  }
}
