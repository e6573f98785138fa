import { SystemError } from "../files/errors.ts";
import type { Stream } from "../streams/stream.ts";
import { done, type Task } from "../tasks/task.ts";

/** One process's table of open streams. It owns one reference to each. */
export class Descriptors {
  /** Descriptors 0 to 2. Most processes have no others, and so need no map. */
  #standard: (Stream | undefined)[] = [undefined, undefined, undefined];
  #others: Map<number, Stream> | undefined;

  /** Takes over one reference to each stream. */
  constructor(streams?: Iterable<readonly [number, Stream]>) {
    if (streams) for (const [descriptor, stream] of streams) this.swap(descriptor, stream);
  }

  get size(): number {
    const standard = this.#standard;
    return (standard[0] ? 1 : 0) + (standard[1] ? 1 : 0) + (standard[2] ? 1 : 0) + (this.#others?.size ?? 0);
  }

  /** The highest open descriptor, or -1. */
  get highest(): number {
    let highest = 2;
    while (highest >= 0 && !this.#standard[highest]) highest--;
    if (this.#others) for (const descriptor of this.#others.keys()) highest = Math.max(highest, descriptor);
    return highest;
  }

  get(descriptor: number): Stream | undefined {
    return descriptor <= 2 ? this.#standard[descriptor] : this.#others?.get(descriptor);
  }

  /** Like `get`, but a closed descriptor is `EBADF`. */
  require(descriptor: number): Stream {
    const stream = this.get(descriptor);
    if (!stream) throw new SystemError("EBADF");
    return stream;
  }

  numbers(): number[] {
    return [0, 1, 2, ...(this.#others?.keys() ?? [])].filter((number) => this.get(number)).sort((a, b) => a - b);
  }

  /** Takes over the caller's reference to `stream`, and hands over the reference to the one that it displaces. */
  swap(descriptor: number, stream: Stream | undefined): Stream | undefined {
    if (descriptor > 2) return this.#swapOther(descriptor, stream);
    const standard = this.#standard;
    const displaced = standard[descriptor];
    standard[descriptor] = stream;
    return displaced;
  }

  #swapOther(descriptor: number, stream: Stream | undefined): Stream | undefined {
    this.#others ??= new Map();
    const displaced = this.#others.get(descriptor);
    if (stream) this.#others.set(descriptor, stream);
    else this.#others.delete(descriptor);
    return displaced;
  }

  /** `swap`, closing the displaced stream. */
  set(descriptor: number, stream: Stream | undefined): Task<void> {
    return this.swap(descriptor, stream)?.close() ?? done;
  }

  /** A table for a child, in which `replacements` stand in for the parent's streams. It retains what it holds. */
  copy(replacements?: ReadonlyMap<number, Stream | undefined>): Descriptors {
    const copy = new Descriptors();
    const standard = this.#standard;
    copy.#standard = [standard[0]?.retain(), standard[1]?.retain(), standard[2]?.retain()];
    if (this.#others) for (const [descriptor, stream] of this.#others) copy.swap(descriptor, stream.retain());
    // The parent still holds whatever is displaced, so closing it has nothing to wait for.
    replacements?.forEach((stream, descriptor) => void copy.set(descriptor, stream?.retain()));
    return copy;
  }

  /** Empties the table, and hands over its references. */
  takeAll(): Stream[] {
    const standard = this.#standard;
    const streams: Stream[] = [];
    for (let descriptor = 0; descriptor <= 2; descriptor++) {
      const stream = standard[descriptor];
      if (stream) streams.push(stream);
      standard[descriptor] = undefined;
    }
    if (this.#others) for (const stream of this.#others.values()) streams.push(stream);
    this.#others = undefined;
    return streams;
  }
}
