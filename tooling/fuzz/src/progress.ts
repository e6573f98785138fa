import type { Input } from "./target.ts";

const headerSize = 8;

/** What a worker is running, in shared memory, so that it can be read when the worker no longer answers. */
export class Progress {
  readonly memory: SharedArrayBuffer;
  readonly #header: Int32Array;
  readonly #input: Buffer;

  constructor(memory = new SharedArrayBuffer(1 << 20)) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, 2);
    this.#input = Buffer.from(memory, headerSize);
  }

  begin(input: Input): void {
    Atomics.store(this.#header, 1, this.#input.write(input, "latin1"));
    Atomics.add(this.#header, 0, 1);
  }

  get executions(): number {
    return Atomics.load(this.#header, 0);
  }

  get input(): Input {
    return this.#input.toString("latin1", 0, Atomics.load(this.#header, 1));
  }
}
