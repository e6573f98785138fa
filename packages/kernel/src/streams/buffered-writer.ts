import { done, type Task } from "../tasks/task.ts";
import { concatBytes, type Data, encode } from "../text/utf8.ts";
import type { Writer } from "./stream.ts";

const flushSize = 32_768;

/** Gathers small writes into chunks, so that text is encoded by the chunk. */
export class BufferedWriter implements Writer {
  readonly #target: Writer;
  #chunks: Uint8Array[] = [];
  /** What was written after the last of `#chunks`. */
  #text = "";
  #size = 0;

  constructor(target: Writer) {
    this.#target = target;
  }

  /** Takes the data at once. The result is `done` unless the buffer has filled. */
  write(data: Data): Task<void> {
    if (typeof data === "string") this.#text += data;
    else {
      this.#sealText();
      this.#chunks.push(data);
    }
    this.#size += data.length;
    return this.#size < flushSize ? done : this.#drain();
  }

  flush(): Task<void> {
    return this.#size === 0 ? done : this.#drain();
  }

  #sealText(): void {
    if (this.#text !== "") this.#chunks.push(encode(this.#text));
    this.#text = "";
  }

  *#drain(): Task<void> {
    const writing = this.#target.write(this.#take());
    if (writing !== done) yield* writing;
  }

  #take(): Data {
    let data: Data = this.#text;
    if (this.#chunks.length > 0) {
      this.#sealText();
      data = concatBytes(this.#chunks);
      this.#chunks = [];
    }
    this.#text = "";
    this.#size = 0;
    return data;
  }
}
