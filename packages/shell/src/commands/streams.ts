import { attempt, Condition, type Data, type Process, readAll, SystemError, type Task } from "@x/kernel";
import { toText } from "../output/capture.ts";
import { promised } from "./bridge.ts";
import type { CommandInput, CommandOutput } from "./context.ts";

/** Streams share their chunks, so bytes are copied on the way to and from the embedder's code. */
export function copyOf(data: Data): Data {
  if (typeof data === "string") return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data);
  throw new TypeError(`expected text or bytes, received ${typeof data}`);
}

export function inputOf(process: Process): CommandInput {
  const rest = (): Promise<Uint8Array> => promised(process, readAll(process, process.stdin), "standard input");
  return {
    text: async () => toText(await rest()),
    bytes: async () => new Uint8Array(await rest()),
    async *[Symbol.asyncIterator]() {
      for (;;) {
        const chunk = await promised(process, process.stdin.read(), "standard input");
        if (!chunk) return;
        yield new Uint8Array(chunk);
      }
    },
  };
}

/** A custom command's stdout and stderr, written one piece at a time in the order asked for. */
export class OrderedOutput {
  readonly stdout = this.#output("stdout");
  readonly stderr = this.#output("stderr");
  readonly #process: Process;
  readonly #progress = new Condition();
  #asked = 0;
  #written = 0;
  #failure: SystemError | undefined;

  constructor(process: Process) {
    this.#process = process;
  }

  /** Waits for every write, and returns the first failure: the command may not have been listening. */
  *drain(): Task<SystemError | undefined> {
    while (this.#written < this.#asked) yield this.#progress;
    return this.#failure;
  }

  #output(name: "stdout" | "stderr"): CommandOutput {
    return { write: (data) => promised(this.#process, this.#write(name, copyOf(data), this.#asked++), "write error") };
  }

  *#write(name: "stdout" | "stderr", data: Data, ticket: number): Task<void> {
    while (this.#written < ticket) yield this.#progress;
    const outcome = yield* attempt(writeThrough(this.#process, name, data));
    this.#written++;
    this.#progress.notify();
    if (!(outcome instanceof SystemError)) return;
    this.#failure ??= outcome;
    throw outcome;
  }
}

function* writeThrough(process: Process, name: "stdout" | "stderr", data: Data): Task<void> {
  yield* process[name].write(data);
  yield* process.stdout.flush();
}
