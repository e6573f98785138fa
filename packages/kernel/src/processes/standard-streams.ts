import type { Stat } from "../files/file-system.ts";
import { BufferedWriter } from "../streams/buffered-writer.ts";
import type { Reader, Writer } from "../streams/stream.ts";
import { done, type Task, turn } from "../tasks/task.ts";
import type { Data } from "../text/utf8.ts";
import type { Process } from "./process.ts";

/** A command's descriptor 1, buffered. Like its reads and its errors, the writes pay into the budget. */
export function standardOutput(process: Process): BufferedWriter {
  return new BufferedWriter({ write: (data) => writeTo(process, 1, data) });
}

export function standardError(process: Process): Writer {
  return { write: (data) => writeError(process, data) };
}

export class StandardInput implements Reader {
  readonly #process: Process;

  constructor(process: Process) {
    this.#process = process;
  }

  *read(limit?: number): Task<Uint8Array | undefined> {
    const process = this.#process;
    const stream = process.descriptors.require(0);
    if (!stream.ready) yield* process.flush();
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
  const writing = process.descriptors.require(descriptor).write(data);
  if (writing !== done) yield* writing;
  if (process.budget.tick(16 + (data.length >> 6))) yield turn;
}

/** A message that cannot be written is dropped, since there is nowhere to say so. */
function* writeError(process: Process, data: Data): Task<void> {
  yield* process.flush();
  if (process.descriptors.get(2)?.writable) yield* writeTo(process, 2, data);
}
