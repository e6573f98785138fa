import { SystemError } from "../files/errors.ts";
import type { Stream } from "../streams/stream.ts";
import { done, type Task } from "../tasks/task.ts";

/** One process's table of open streams. It owns one reference to each. */
export class Descriptors {
  readonly #streams = new Map<number, Stream>();

  /** Takes over one reference to each stream. */
  constructor(streams?: Iterable<readonly [number, Stream]>) {
    if (streams) for (const entry of streams) this.#streams.set(entry[0], entry[1]);
  }

  get size(): number {
    return this.#streams.size;
  }

  /** The highest open descriptor, or -1. */
  get highest(): number {
    let highest = -1;
    for (const descriptor of this.#streams.keys()) highest = Math.max(highest, descriptor);
    return highest;
  }

  get(descriptor: number): Stream | undefined {
    return this.#streams.get(descriptor);
  }

  /** Like `get`, but a closed descriptor is `EBADF`. */
  require(descriptor: number): Stream {
    const stream = this.#streams.get(descriptor);
    if (!stream) throw new SystemError("EBADF");
    return stream;
  }

  numbers(): number[] {
    return [...this.#streams.keys()].sort((a, b) => a - b);
  }

  /** Takes over the caller's reference to `stream`, and hands over the reference to the one that it displaces. */
  swap(descriptor: number, stream: Stream | undefined): Stream | undefined {
    const displaced = this.#streams.get(descriptor);
    if (stream) this.#streams.set(descriptor, stream);
    else this.#streams.delete(descriptor);
    return displaced;
  }

  /** `swap`, closing the displaced stream. */
  set(descriptor: number, stream: Stream | undefined): Task<void> {
    return this.swap(descriptor, stream)?.close() ?? done;
  }

  /** A table for a child, in which `replacements` stand in for the parent's streams. It retains what it holds. */
  copy(replacements?: ReadonlyMap<number, Stream | undefined>): Descriptors {
    const copy = new Descriptors();
    const add = (stream: Stream | undefined, descriptor: number): void => {
      if (stream) copy.#streams.set(descriptor, stream.retain());
    };
    this.#streams.forEach((stream, descriptor) => {
      if (!replacements?.has(descriptor)) add(stream, descriptor);
    });
    replacements?.forEach(add);
    return copy;
  }

  /** Empties the table, and hands over its references. */
  takeAll(): Stream[] {
    if (this.#streams.size === 0) return [];
    const streams = [...this.#streams.values()];
    this.#streams.clear();
    return streams;
  }
}
