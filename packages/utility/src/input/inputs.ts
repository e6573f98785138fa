import {
  chunkSize,
  done,
  type Listed,
  type Process,
  type Reader,
  type Stat,
  type Stream,
  SystemError,
  type Task,
  turn,
  type Writer,
} from "@x/kernel";
import { warn } from "../messages/failure.ts";
import { quoteNameIfNeeded } from "../messages/quote.ts";

/** A `SystemError` that came from reading an `Input`, and so not from writing the output. */
export class ReadError extends SystemError {}

/** An open operand. Reading pays into the budget, and flushes the output before it waits. */
export class Input implements Reader {
  /** The operand as it was given: `-` for standard input. */
  readonly name: string;
  /** For seeking. */
  readonly stream: Stream;
  readonly #process: Process;

  constructor(process: Process, name: string, stream: Stream) {
    this.#process = process;
    this.name = name;
    this.stream = stream;
  }

  *read(limit?: number): Task<Uint8Array | undefined> {
    const { budget } = this.#process;
    const flushing = this.stream.ready ? done : this.#process.stdout.flush();
    if (flushing !== done) yield* flushing;
    if (budget.tick(16)) yield turn;
    try {
      const chunk = yield* this.stream.read(limit);
      if (chunk) budget.charge(chunk.length >> 6);
      return chunk;
    } catch (error) {
      throw error instanceof SystemError ? new ReadError(error.code, error.message) : error;
    }
  }

  unread(bytes: Uint8Array): void {
    this.stream.unread(bytes);
  }

  stat(): Task<Stat> {
    return this.stream.stat();
  }

  /** Leaves standard input open. */
  close(): Task<void> {
    return this.name === "-" ? done : this.stream.close();
  }
}

/** Opens a file, or standard input for `-`. `listedIn` is as in `OpenOptions`. Throws a `SystemError`. */
export function* openInput(process: Process, name: string, listedIn?: Listed): Task<Input> {
  const input = yield* tryInput(process, name, listedIn);
  if (input instanceof SystemError) throw input;
  return input;
}

/** `openInput`, giving its `SystemError` instead of throwing it. */
export function* tryInput(process: Process, name: string, listedIn?: Listed): Task<Input | SystemError> {
  try {
    return new Input(
      process,
      name,
      name === "-" ? process.descriptors.require(0) : yield* process.files.open(name, "read", { listedIn }),
    );
  } catch (error) {
    if (error instanceof SystemError) return error;
    throw error;
  }
}

/** How to word a failure, up to the colon before its cause. Each gives the file's name unless set. */
export interface InputMessages {
  openError?(name: string): string;
  readError?(name: string): string;
}

/**
 * Visits each operand, or standard input if there is none. One that cannot be opened or read is reported and skipped.
 * Returns 1 if that happened, or the greatest status that `visit` returned.
 */
export function* eachInput(
  process: Process,
  operands: readonly string[],
  visit: (input: Input, index: number) => Task<void> | Task<number | undefined>,
  { openError = quoteNameIfNeeded, readError = quoteNameIfNeeded }: InputMessages = {},
): Task<number> {
  let status = 0;
  if (operands.length > 1) yield* process.files.expect(operands);
  for (let index = 0; index < Math.max(operands.length, 1); index++) {
    const name = operands[index] ?? "-";
    const input = yield* tryInput(process, name);
    if (input instanceof SystemError) {
      yield* warn(process, `${openError(name)}: ${input.message}`);
      status ||= 1;
      continue;
    }
    try {
      const result = yield* visit(input, index);
      if (typeof result === "number") status = Math.max(status, result);
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      yield* warn(process, `${readError(name)}: ${error.message}`);
      status ||= 1;
    } finally {
      const closing = input.close();
      if (closing !== done) yield* closing;
    }
  }
  return status;
}

/** Copies to the end, or at most `limit` bytes, and returns how many there were. */
export function* copyBytes(reader: Reader, writer: Writer, limit = Number.POSITIVE_INFINITY): Task<number> {
  let copied = 0;
  while (copied < limit) {
    const chunk = yield* reader.read(Math.min(limit - copied, chunkSize));
    if (!chunk) break;
    copied += chunk.length;
    const writing = writer.write(chunk);
    if (writing !== done) yield* writing;
  }
  return copied;
}
