import type { Stat } from "../files/file-system.ts";
import { BufferedWriter } from "../streams/buffered-writer.ts";
import type { Reader, Writer } from "../streams/stream.ts";
import { type Task, turn } from "../tasks/task.ts";
import type { Data } from "../text/utf8.ts";
import type { Process } from "./process.ts";

/**
 * A command's view of descriptors 0 to 2. Output is buffered, and flushed before the process writes an error, waits
 * for input, sleeps, starts a child or ends. Reads and writes pay into the budget.
 */
export class StandardStreams {
  readonly stdin: Reader;
  readonly stdout: BufferedWriter;
  readonly stderr: Writer;

  constructor(process: Process) {
    this.stdin = new StandardInput(process);
    this.stdout = new BufferedWriter({ write: (data) => writeTo(process, 1, data) });
    this.stderr = { write: (data) => writeError(process, data) };
  }
}

class StandardInput implements Reader {
  readonly #process: Process;

  constructor(process: Process) {
    this.#process = process;
  }

  *read(limit?: number): Task<Uint8Array | undefined> {
    const process = this.#process;
    const stream = process.descriptors.require(0);
    if (!stream.ready) yield* process.stdout.flush();
    if (process.budget.tick(16)) yield turn;
    const chunk = yield* stream.read(limit);
    if (chunk) process.budget.charge(chunk.length >> 6);
    return chunk;
  }

  unread(bytes: Uint8Array): void {
    this.#process.descriptors.require(0).unread(bytes);
  }

  *stat(): Task<Stat> {
    return yield* this.#process.descriptors.require(0).stat();
  }
}

function* writeTo(process: Process, descriptor: number, data: Data): Task<void> {
  yield* process.descriptors.require(descriptor).write(data);
  if (process.budget.tick(16 + (data.length >> 6))) yield turn;
}

/** A message that cannot be written is dropped, since there is nowhere to say so. */
function* writeError(process: Process, data: Data): Task<void> {
  yield* process.stdout.flush();
  if (process.descriptors.get(2)?.writable) yield* writeTo(process, 2, data);
}
