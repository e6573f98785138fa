import { SystemError } from "../files/errors.ts";
import type { FileHandle, Stat } from "../files/file-system.ts";
import type { Task } from "../tasks/task.ts";
import { isLong } from "../text/pieces.ts";
import { type Data, toBytes } from "../text/utf8.ts";
import { writeLongText } from "./long-text.ts";
import { chunkSize, Stream } from "./stream.ts";

export interface FileStreamOptions {
  readonly path: string;
  readonly readable: boolean;
  readonly writable: boolean;
  readonly append: boolean;
  /** Throws if the filesystem may not grow by this many bytes. */
  readonly reserve: (bytes: number) => void;
}

/** An open regular file with an offset. */
export class FileStream extends Stream {
  readonly #handle: FileHandle;
  readonly #options: FileStreamOptions;
  #offset = 0;
  /** Whether the offset may lie far past the end, so that a small write can make a large file. */
  #sought = false;

  constructor(handle: FileHandle, options: FileStreamOptions) {
    super(options.readable, options.writable);
    this.#handle = handle;
    this.#options = options;
  }

  override get path(): string {
    return this.#options.path;
  }

  override *read(limit = chunkSize): Task<Uint8Array | undefined> {
    if (!this.readable) throw new SystemError("EBADF");
    const bytes = yield* this.#handle.read(this.#offset, limit);
    this.#offset += bytes.length;
    return bytes.length > 0 ? bytes : undefined;
  }

  override unread(bytes: Uint8Array): void {
    this.#offset -= bytes.length;
  }

  override *write(data: Data): Task<void> {
    if (!this.writable) throw new SystemError("EBADF");
    if (data.length === 0) return;
    if (typeof data === "string" && isLong(data)) return yield* writeLongText(this, data);
    const bytes = toBytes(data);
    if (this.#options.append) this.#offset = (yield* this.stat()).size;
    const gap = this.#sought ? Math.max(0, this.#offset - (yield* this.stat()).size) : 0;
    this.#options.reserve(gap + bytes.length);
    const position = this.#offset;
    this.#offset += bytes.length;
    yield* this.#handle.write(position, bytes);
  }

  override *seek(offset: number, from: "start" | "current" | "end" = "start"): Task<number> {
    const base = from === "start" ? 0 : from === "current" ? this.#offset : (yield* this.stat()).size;
    if (base + offset < 0) throw new SystemError("EINVAL");
    this.#sought = true;
    this.#offset = base + offset;
    return this.#offset;
  }

  override *truncate(size: number): Task<void> {
    if (!this.writable) throw new SystemError("EINVAL");
    this.#options.reserve(size - (yield* this.stat()).size);
    yield* this.#handle.truncate(size);
  }

  override stat(): Task<Stat> {
    return this.#handle.stat();
  }

  protected override dispose(): Task<void> {
    return this.#handle.close();
  }
}
