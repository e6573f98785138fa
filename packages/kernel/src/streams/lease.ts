import type { Stat } from "../files/file-system.ts";
import { done, type Task } from "../tasks/task.ts";
import type { Data } from "../text/utf8.ts";
import { Stream } from "./stream.ts";

/** One reference to a stream, which knows whether it has been closed even while others hold the stream open. */
export class Lease extends Stream {
  released = false;
  readonly #stream: Stream;

  constructor(stream: Stream) {
    super(stream.readable, stream.writable);
    this.#stream = stream;
  }

  override get path(): string | undefined {
    return this.#stream.path;
  }

  override get ready(): boolean {
    return this.#stream.ready;
  }

  override get broken(): boolean {
    return this.#stream.broken;
  }

  override read(limit?: number): Task<Uint8Array | undefined> {
    return this.#stream.read(limit);
  }

  override unread(bytes: Uint8Array): void {
    this.#stream.unread(bytes);
  }

  override write(data: Data): Task<void> {
    return this.#stream.write(data);
  }

  override seek(offset: number, from?: "start" | "current" | "end"): Task<number> {
    return this.#stream.seek(offset, from);
  }

  override truncate(size: number): Task<void> {
    return this.#stream.truncate(size);
  }

  override stat(): Task<Stat> {
    return this.#stream.stat();
  }

  override retain(): Stream {
    return this.#stream.retain();
  }

  override close(): Task<void> {
    if (this.released) return done;
    this.released = true;
    return this.#stream.close();
  }
}
