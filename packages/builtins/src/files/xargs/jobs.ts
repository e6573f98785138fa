import { attempt, type Process, Refused, type Stream, SystemError, type Task } from "@x/kernel";
import { Failure, quoteForShell } from "@x/utility";

export interface JobSettings {
  readonly maxRunning: number;
  readonly verbose: boolean;
  readonly slotVariable: string | undefined;
  /** Stands in for standard input, when that is where the items come from. */
  readonly input: Stream | undefined;
}

/** The commands that xargs has started. What should end xargs is thrown as a `Failure` with its status. */
export class Jobs {
  started = 0;
  status = 0;
  readonly #process: Process;
  readonly #settings: JobSettings;
  readonly #running = new Map<number, Process>();

  constructor(process: Process, settings: JobSettings) {
    this.#process = process;
    this.#settings = settings;
  }

  *start(argv: readonly string[]): Task<void> {
    const process = this.#process;
    const { maxRunning, verbose, slotVariable, input } = this.#settings;
    yield* this.#waitUntilRunning(maxRunning - 1);
    if (verbose) yield* process.stderr.write(`${argv.map(quoteForShell).join(" ")}\n`);
    let slot = 0;
    while (this.#running.has(slot)) slot++;
    const env = slotVariable === undefined ? undefined : new Map(process.env).set(slotVariable, `${slot}`);
    const child = yield* attempt(process.spawn(argv, { env, descriptors: input && new Map([[0, input]]) }));
    if (child instanceof Refused) throw new Failure(child.denial.message, 126);
    if (child instanceof SystemError) {
      const cause = child.code === "EISDIR" ? "Permission denied" : child.message;
      throw new Failure(`${argv[0]}: ${cause}`, child.code === "ENOENT" ? 127 : 126);
    }
    this.started++;
    this.#running.set(slot, child);
    if (maxRunning === 1) yield* this.finish();
  }

  finish(): Task<void> {
    return this.#waitUntilRunning(0);
  }

  /** Waits for those still running after a failure, whatever becomes of them. */
  *abandon(): Task<void> {
    for (const child of this.#running.values()) yield* this.#process.wait(child);
  }

  *#waitUntilRunning(count: number): Task<void> {
    for (;;) {
      for (const [slot, child] of this.#running) {
        if (child.status === undefined) continue;
        this.#running.delete(slot);
        this.#judge(child);
      }
      if (this.#running.size <= count) return;
      yield this.#process.events;
    }
  }

  #judge({ argv, status, endedBy }: Process): void {
    if (endedBy !== undefined) throw new Failure(`${argv[0]}: terminated by signal ${endedBy}`, 125);
    if (status === 255) throw new Failure(`${argv[0]}: exited with status 255; aborting`, 124);
    if (status !== 0) this.status = 123;
  }
}
