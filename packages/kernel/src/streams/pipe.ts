import { SystemError } from "../files/errors.ts";
import { signals } from "../processes/signals.ts";
import { Condition, done, type Task, turn } from "../tasks/task.ts";
import { chunksOf, isLong } from "../text/pieces.ts";
import { concatBytes, type Data, toBytes } from "../text/utf8.ts";
import { writeLongText } from "./long-text.ts";
import { chunkSize, Stream } from "./stream.ts";

/** A bounded queue of bytes, and the count of the ends that are open on it. */
export class Pipe {
  readonly changed = new Condition();
  readers = 0;
  writers = 0;
  /** How often each end was ever opened: whoever opens a named pipe waits for the other count to move. */
  readonly opened = { readers: 0, writers: 0 };
  size = 0;
  #chunks: Uint8Array[] = [];

  open(readable: boolean, writable: boolean): Stream {
    if (readable) {
      this.readers++;
      this.opened.readers++;
    }
    if (writable) {
      this.writers++;
      this.opened.writers++;
    }
    this.changed.notify();
    return new PipeEnd(this, readable, writable);
  }

  put(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.#chunks.push(bytes);
    this.size += bytes.length;
    this.changed.notify();
  }

  putBack(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.#chunks.unshift(bytes);
    this.size += bytes.length;
  }

  take(limit: number): Uint8Array {
    // Many small writes make one read, as they would through a real pipe.
    if (this.#chunks.length > 1 && this.#chunks[0]!.length < Math.min(limit, 4096)) {
      this.#chunks = [concatBytes(this.#chunks)];
    }
    let chunk = this.#chunks[0]!;
    if (chunk.length <= limit) this.#chunks.shift();
    else {
      this.#chunks[0] = chunk.subarray(limit);
      chunk = chunk.subarray(0, limit);
    }
    this.size -= chunk.length;
    this.changed.notify();
    return chunk;
  }
}

class PipeEnd extends Stream {
  readonly #pipe: Pipe;

  constructor(pipe: Pipe, readable: boolean, writable: boolean) {
    super(readable, writable);
    this.#pipe = pipe;
  }

  override get ready(): boolean {
    return this.#pipe.size > 0 || this.#pipe.writers === 0;
  }

  override get broken(): boolean {
    return this.#pipe.readers === 0;
  }

  override *read(limit = chunkSize): Task<Uint8Array | undefined> {
    if (!this.readable) throw new SystemError("EBADF");
    while (!this.ready) yield this.#pipe.changed;
    return this.#pipe.size > 0 ? this.#pipe.take(limit) : undefined;
  }

  override unread(bytes: Uint8Array): void {
    this.#pipe.putBack(bytes);
  }

  override write(data: Data): Task<void> {
    const pipe = this.#pipe;
    if (!this.writable) return super.write(data);
    if (typeof data === "string" && isLong(data)) return writeLongText(this, data);
    const bytes = toBytes(data);
    if (pipe.readers === 0 || pipe.size + bytes.length > chunkSize) return this.#writeInParts(bytes);
    pipe.put(bytes);
    return done;
  }

  *#writeInParts(bytes: Uint8Array): Task<void> {
    const pipe = this.#pipe;
    for (let offset = 0; offset < bytes.length; offset += chunkSize) {
      while (pipe.size >= chunkSize && pipe.readers > 0) yield pipe.changed;
      if (pipe.readers === 0) {
        yield { kind: "signal", signal: signals.PIPE };
        throw new SystemError("EPIPE");
      }
      pipe.put(bytes.subarray(offset, offset + chunkSize));
    }
  }

  protected override dispose(): Task<void> {
    const pipe = this.#pipe;
    if (this.readable) pipe.readers--;
    if (this.writable) pipe.writers--;
    pipe.changed.notify();
    return done;
  }
}

export function createPipe(): { readonly reader: Stream; readonly writer: Stream } {
  const pipe = new Pipe();
  return { reader: pipe.open(true, false), writer: pipe.open(false, true) };
}

/** A pipe that already holds all that it ever will, such as a here-document. */
export function streamOf(data: Data): Stream {
  const pipe = new Pipe();
  pipe.put(toBytes(data));
  return pipe.open(true, false);
}

/** `streamOf`, which gives way while it encodes long text. */
export function* streamOfLongText(text: string): Task<Stream> {
  const pipe = new Pipe();
  for (const chunk of chunksOf(text)) {
    pipe.put(chunk);
    yield turn;
  }
  return pipe.open(true, false);
}

/** Opens one end of a named pipe, which waits for the other. */
export function* openNamedPipe(pipe: Pipe, readable: boolean, writable: boolean): Task<Stream> {
  const peers = readable ? "writers" : "readers";
  const stream = pipe.open(readable, writable);
  const seen = pipe.opened[peers];
  try {
    while (pipe[peers] === 0 && pipe.opened[peers] === seen) yield pipe.changed;
  } catch (error) {
    yield* stream.close();
    throw error;
  }
  return stream;
}
