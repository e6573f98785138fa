import {
  concatBytes,
  type Data,
  done,
  noBytes,
  type Process,
  type Reader,
  type Task,
  toBytes,
  turn,
  type Writer,
} from "@x/kernel";
import { Corrupt } from "./codec.ts";

/** A stream with a window on it, which a decoder's inner loop reads directly. */
export class ByteSource {
  bytes = noBytes;
  /** It may pass the end of `bytes`, which the next `fill` reports as truncation. */
  position = 0;
  readonly #process: Process;
  readonly #reader: Reader;
  #dropped = 0;
  #ended = false;

  constructor(process: Process, reader: Reader) {
    this.#process = process;
    this.#reader = reader;
  }

  get available(): number {
    return this.bytes.length - this.position;
  }

  get consumed(): number {
    return this.#dropped + this.position;
  }

  /** Brings `count` bytes into the window, or all that are left. */
  *fill(count: number): Task<void> {
    if (this.available < 0) throw new Corrupt("truncated");
    if (this.#process.budget.tick(2)) yield turn;
    if (this.available >= count || this.#ended) return;
    const chunks = this.available > 0 ? [this.bytes.subarray(this.position)] : [];
    for (let size = this.available; size < count && !this.#ended; ) {
      const chunk = yield* this.#reader.read();
      if (chunk) chunks.push(chunk);
      else this.#ended = true;
      size += chunk?.length ?? 0;
      if (this.#process.budget.tick((chunk?.length ?? 0) >> 6)) yield turn;
    }
    this.#dropped += this.position;
    this.bytes = concatBytes(chunks);
    this.position = 0;
  }

  *peek(count: number): Task<Uint8Array> {
    yield* this.fill(count);
    return this.bytes.subarray(this.position, this.position + count);
  }

  /** `peek`s at all of a regular file that has not been begun, if it has at most `limit` bytes. */
  *peekFile(limit: number): Task<Uint8Array | undefined> {
    if (this.consumed > 0) return undefined;
    const { type, size } = yield* this.#reader.stat();
    return type === "file" && size <= limit ? yield* this.peek(size) : undefined;
  }

  /** `count` bytes, or fewer at the end. */
  *takeUpTo(count: number): Task<Uint8Array> {
    const bytes = yield* this.peek(count);
    this.position += bytes.length;
    return bytes;
  }

  *take(count: number): Task<Uint8Array> {
    const bytes = yield* this.takeUpTo(count);
    if (bytes.length < count) throw new Corrupt("truncated");
    return bytes;
  }

  /** An unsigned number of `size` bytes, least significant first. */
  *number(size: number): Task<number> {
    return readNumber(yield* this.take(size), 0, size);
  }

  /** Passes on `count` bytes, or with `Infinity` all the rest. Without a writer they are skipped. */
  *copy(count: number, writer?: Writer): Task<void> {
    for (let left = count; left > 0; ) {
      yield* this.fill(1);
      if (this.available === 0 && count === Infinity) return;
      const bytes = yield* this.take(Math.min(left, this.available || 1));
      left -= bytes.length;
      if (writer) yield* writer.write(bytes);
    }
  }
}

export function readNumber(bytes: Uint8Array, offset: number, size: number): number {
  let value = 0;
  for (let at = Math.min(offset + size, bytes.length) - 1; at >= offset; at--) value = value * 256 + bytes[at]!;
  return value;
}

/** Numbers of the given sizes, each least significant first. */
export function pack(...fields: readonly (readonly [size: number, value: number])[]): Uint8Array {
  const bytes = new Uint8Array(fields.reduce((total, [size]) => total + size, 0));
  let at = 0;
  for (const [size, value] of fields) {
    for (let rest = Math.floor(value), end = at + size; at < end; rest = Math.floor(rest / 256))
      bytes[at++] = rest % 256;
  }
  return bytes;
}

/** Counts what passes through to `target`, and shows it to `observe`. */
export class Tally implements Writer {
  size = 0;
  readonly #target: Writer | undefined;
  readonly #observe: ((bytes: Uint8Array) => void) | undefined;

  constructor(target?: Writer, observe?: (bytes: Uint8Array) => void) {
    this.#target = target;
    this.#observe = observe;
  }

  write(data: Data): Task<void> {
    const bytes = toBytes(data);
    this.size += bytes.length;
    this.#observe?.(bytes);
    return this.#target && bytes.length > 0 ? this.#target.write(bytes) : done;
  }
}

/** Reads as many bytes as `expected` has, and throws unless they are those. */
export function* verify(source: ByteSource, expected: Uint8Array): Task<void> {
  const found = yield* source.take(expected.length);
  if (found.some((byte, index) => byte !== expected[index])) throw new Corrupt("checksum");
}
