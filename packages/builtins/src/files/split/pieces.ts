import {
  attempt,
  createPipe,
  type Process,
  type Stat,
  type Stream,
  SystemError,
  signals,
  type Task,
  turn,
} from "@x/kernel";
import { Failure, quoteName, quoteNameIfNeeded } from "@x/utility";
import { isSameFile } from "../names.ts";

interface Settings {
  readonly nameAt: (index: number) => string;
  readonly filter: string | undefined;
  readonly verbose: boolean;
  readonly elideEmpty: boolean;
  readonly input: Stat;
}

/** The outputs of `split`, written one after another. A piece begins with its first byte. */
export class Pieces {
  readonly #process: Process;
  readonly #settings: Settings;
  #count = 0;
  #current: { readonly name: string; readonly stream: Stream; readonly child?: Process } | undefined;

  constructor(process: Process, settings: Settings) {
    this.#process = process;
    this.#settings = settings;
  }

  *write(bytes: Uint8Array): Task<void> {
    if (bytes.length === 0) return;
    this.#current ??= yield* this.#open();
    const { name, stream, child } = this.#current;
    const error = stream.broken ? undefined : yield* attempt(stream.write(bytes));
    if (error && !(child && error.code === "EPIPE")) throw new Failure(`${quoteNameIfNeeded(name)}: ${error.message}`);
  }

  /** Ends the piece. With `evenEmpty`, there is one even if nothing was written. */
  *end(evenEmpty = false): Task<void> {
    if (this.#process.budget.tick(4)) yield turn;
    if (evenEmpty && !this.#settings.elideEmpty) this.#current ??= yield* this.#open();
    if (!this.#current) return;
    const { name, stream, child } = this.#current;
    this.#current = undefined;
    yield* stream.close();
    const status = child ? yield* this.#process.wait(child) : 0;
    if (status === 0) return;
    throw new Failure(
      `with FILE=${quoteNameIfNeeded(name)}, exit ${status} from command: ${this.#settings.filter}`,
      status,
    );
  }

  *#open(): Task<{ name: string; stream: Stream; child?: Process }> {
    const process = this.#process;
    const { nameAt, filter, verbose, input } = this.#settings;
    const name = nameAt(this.#count++);
    if (filter !== undefined) {
      if (verbose) yield* process.stdout.write(`executing with FILE=${quoteNameIfNeeded(name)}\n`);
      return { name, ...(yield* this.#startFilter(filter, name)) };
    }
    if (verbose) yield* process.stdout.write(`creating file ${quoteName(name)}\n`);
    if (isSameFile(yield* process.files.probe(name), input))
      throw new Failure(`${quoteName(name)} would overwrite input; aborting`);
    const stream = yield* attempt(process.files.open(name, "write"));
    if (stream instanceof SystemError) throw new Failure(`${quoteNameIfNeeded(name)}: ${stream.message}`);
    return { name, stream };
  }

  *#startFilter(filter: string, name: string): Task<{ stream: Stream; child: Process }> {
    const process = this.#process;
    // A filter may stop reading early. The signal is caught, since the filter would inherit an ignored one.
    process.dispositions.set(signals.PIPE, () => {});
    const pipe = createPipe();
    const [reader, stream] = [process.adopt(pipe.reader), process.adopt(pipe.writer)];
    const env = new Map([...process.env, ["FILE", name]]);
    const child = yield* process.spawn(["/bin/sh", "-c", filter], { env, descriptors: new Map([[0, reader]]) });
    yield* reader.close();
    return { stream, child };
  }
}
