import type { Stat } from "../files/file-system.ts";
import { awaited, Condition, done, type Task } from "../tasks/task.ts";
import { isLong } from "../text/pieces.ts";
import { concatBytes, type Data, noBytes, toBytes } from "../text/utf8.ts";
import { writeLongText } from "./long-text.ts";
import { chunkSize, Stream } from "./stream.ts";

/** Hands each write to a function, which may return a task to make the writer wait. */
export class Sink extends Stream {
  /** Notified when the last writer has closed. */
  readonly ended = new Condition();
  readonly #receive: (data: Data) => Task<void>;

  constructor(receive: (data: Data) => Task<void>) {
    super(false, true);
    this.#receive = receive;
  }

  override write(data: Data): Task<void> {
    if (typeof data === "string" && isLong(data)) return writeLongText(this, data);
    return data.length > 0 ? this.#receive(data) : done;
  }

  protected override dispose(): Task<void> {
    this.ended.notify();
    return done;
  }
}

/** Reads from an iterable, and pulls from it only when a script asks for more. */
export class Source extends Stream {
  readonly #source: AsyncIterable<Data>;
  #iterator: AsyncIterator<Data> | undefined;
  /** Kept across an interrupted read, so that no chunk is lost. */
  #pulling: Promise<void> | undefined;
  #held = noBytes;
  #given = noBytes;
  #ended = false;

  constructor(source: AsyncIterable<Data>) {
    super(true, false);
    this.#source = source;
  }

  override get ready(): boolean {
    return this.#held.length > 0 || this.#ended;
  }

  override *read(limit = chunkSize): Task<Uint8Array | undefined> {
    while (!this.ready) {
      this.#pulling ??= this.#pull();
      yield* awaited(this.#pulling);
    }
    if (this.#held.length === 0) return undefined;
    this.#given = this.#held;
    this.#held = this.#given.subarray(limit);
    return this.#given.subarray(0, limit);
  }

  /** Commands such as `rg` read their input only if it is a pipe or a file, and so must be able to tell a terminal. */
  override *stat(): Task<Stat> {
    const stat = yield* super.stat();
    return "isTTY" in this.#source && this.#source.isTTY ? { ...stat, type: "device" } : stat;
  }

  override unread(bytes: Uint8Array): void {
    const start = this.#given.length - this.#held.length - bytes.length;
    // A real program's pipe can hold more than the last read gave.
    if (start < 0) this.#given = concatBytes([bytes, this.#held]);
    this.#held = this.#given.subarray(Math.max(start, 0));
  }

  async #pull(): Promise<void> {
    this.#iterator ??= this.#source[Symbol.asyncIterator]();
    const next = await this.#iterator.next();
    this.#pulling = undefined;
    if (next.done) this.#ended = true;
    else this.#held = toBytes(next.value);
  }
}
