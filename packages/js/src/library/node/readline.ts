import { EventEmitter } from "node:events";
import type { Readable, Writable } from "node:stream";

type Answer = (line: string) => void;

class Interface extends EventEmitter {
  readonly #input: Readable;
  readonly #output: Writable | undefined;
  #partial = "";
  #answer: Answer | undefined;
  #closed = false;

  constructor(input: Readable, output: Writable | undefined) {
    super();
    this.#input = input;
    this.#output = output;
    input.setEncoding("utf8");
    input.on("data", (text: string) => {
      const lines = (this.#partial + text).split(/\r?\n/);
      this.#partial = lines.pop() ?? "";
      for (const line of lines) this.#deliver(line);
    });
    input.on("error", (error) => this.emit("error", error));
    input.on("end", () => {
      if (this.#partial) this.#deliver(this.#partial);
      this.close();
    });
  }

  #deliver(line: string): void {
    const answer = this.#answer;
    this.#answer = undefined;
    if (answer) answer(line);
    else this.emit("line", line);
  }

  /** With no callback it gives a promise, as in `readline/promises`. */
  question(query: string, callback?: Answer): Promise<string> {
    this.#output?.write(query);
    return new Promise((resolve) => {
      this.#answer = callback ?? resolve;
    });
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#input.pause();
    this.emit("close");
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    const lines: string[] = [];
    let failure: unknown;
    let wake = (): void => {};
    this.on("line", (line) => lines.push(line));
    this.on("error", (error) => {
      failure = error;
    });
    for (const event of ["line", "close", "error"]) this.on(event, () => wake());
    try {
      while (lines.length > 0 || !this.#closed) {
        if (lines.length > 0) yield* lines.splice(0);
        else if (failure) throw failure;
        else {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
      }
    } finally {
      this.close();
    }
  }
}

function createInterface(source: Readable | { input: Readable; output?: Writable }, output?: Writable): Interface {
  return "input" in source ? new Interface(source.input, source.output) : new Interface(source, output);
}

export const readline = { createInterface };
