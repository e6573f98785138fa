import { closeSync, fstatSync, openSync, readSync, rmSync, type Stats, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomName } from "./hash.ts";

/** A change set may still read a file that compacting has replaced, so that is closed when nothing refers to it. */
const closeUnreferenced = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

/** An open file that grows at its end. */
export class LogFile {
  /** Where the next bytes go. What lies beyond it is left over from a write that failed. */
  end: number;
  #descriptor: number | undefined;

  constructor(path: string, flags: "r" | "r+" | "wx+") {
    this.#descriptor = openSync(path, flags, 0o600);
    this.end = this.stat().size;
    closeUnreferenced.register(this, this.#descriptor, this);
  }

  /** One with no name, which goes when it is closed. */
  static temporary(): LogFile {
    const path = join(tmpdir(), `nacre-${randomName()}`);
    const file = new LogFile(path, "wx+");
    rmSync(path);
    return file;
  }

  /** The host reuses a closed descriptor's number, perhaps for one of the embedder's files. */
  get descriptor(): number {
    if (this.#descriptor === undefined) throw new Error("the workspace is closed");
    return this.#descriptor;
  }

  stat(): Stats {
    return fstatSync(this.descriptor);
  }

  /** Fewer than `length` bytes only at the end of the file. */
  read(position: number, length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    let filled = 0;
    for (let count = 1; count > 0 && filled < length; filled += count)
      count = readSync(this.descriptor, bytes, filled, length - filled, position + filled);
    return bytes.subarray(0, filled);
  }

  write(position: number, bytes: Uint8Array): void {
    for (let sent = 0; sent < bytes.length; )
      sent += writeSync(this.descriptor, bytes, sent, bytes.length - sent, position + sent);
  }

  /** Returns where they went. */
  append(bytes: Uint8Array): number {
    const position = this.end;
    this.write(position, bytes);
    this.end += bytes.length;
    return position;
  }

  close(): void {
    if (this.#descriptor === undefined) return;
    closeUnreferenced.unregister(this);
    closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
