import { attempt, SystemError } from "../files/errors.ts";
import { Stop } from "../limits/stop.ts";
import { Lease } from "../streams/lease.ts";
import type { Stream } from "../streams/stream.ts";
import { Fiber, type FiberOwner } from "../tasks/fiber.ts";
import { Condition, done, type Task } from "../tasks/task.ts";
import type { Process, Program } from "./process.ts";
import { CommandScope } from "./scope.ts";
import { Killed, signals } from "./signals.ts";

/** Runs a process's program, and gives back all that the process held however the program ends. */
export class Lifetime implements FiberOwner {
  readonly ended = new Condition();
  status: number | undefined;
  endedBy: number | undefined;
  killed: Killed | Stop | undefined;
  readonly #process: Process;
  readonly #fiber: Fiber;
  #threads: Set<Fiber> | undefined;
  #adopted: Lease[] | undefined;
  #held = 0;
  #scope: CommandScope | undefined;
  #controller: AbortController | undefined;

  constructor(process: Process, program: Program) {
    this.#process = process;
    process.run.enter(process);
    this.#fiber = new Fiber(process.kernel.scheduler, this, this.#live(program));
  }

  get abortSignal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  hold(bytes: number): void {
    this.#process.budget.hold(bytes);
    this.#held += bytes;
  }

  scope(): CommandScope {
    this.#scope ??= new CommandScope(this.#process.budget);
    return this.#scope;
  }

  /** With `heir`, the scope goes on there. */
  leaveScope(heir?: Lifetime): void {
    const scope = this.#scope;
    if (!scope) return;
    this.#scope = undefined;
    if (heir) heir.#scope = scope;
    else scope.end();
  }

  adopt(stream: Stream): Stream {
    const lease = new Lease(stream);
    this.#adopted = this.#adopted?.filter(isHeld) ?? [];
    this.#adopted.push(lease);
    this.#process.budget.require("maxDescriptors", this.#adopted.length + this.#process.descriptors.size);
    return lease;
  }

  kill(reason: Killed | Stop): void {
    if (this.status !== undefined) return;
    this.killed ??= reason;
    this.#fiber.kill(reason);
    for (const thread of this.#threads ?? []) thread.kill(reason);
  }

  thread<T>(task: Task<T>): Promise<T> {
    if (this.killed || this.status !== undefined) return Promise.reject(this.killed ?? new Killed(signals.KILL));
    this.#threads ??= new Set();
    const threads = this.#threads;
    return new Promise((resolve, reject) => {
      const settle = (how: (value: T) => void) => (outcome: unknown) => {
        threads.delete(fiber);
        how(outcome as T);
      };
      const owner: FiberOwner = {
        raise: (signal) => this.raise(signal),
        report: (error) => this.report(error),
        cannotAwait: () => this.cannotAwait(),
        waits: () => this.waits(),
        returned: settle(resolve),
        threw: settle(reject),
      };
      const fiber = new Fiber(this.#process.kernel.scheduler, owner, task);
      threads.add(fiber);
    });
  }

  *within<T>(ms: number, task: Task<T>): Task<T | undefined> {
    const expiry = Symbol("expired");
    const { scheduler } = this.#process.kernel;
    // The task may be between two waits when the time is up, so the timer keeps trying.
    const expire = (): void => {
      this.#fiber.interrupt(expiry);
      cancel = scheduler.setTimer(1, expire);
    };
    let cancel = scheduler.setTimer(ms, expire);
    try {
      return yield* task;
    } catch (error) {
      if (error === expiry) return undefined;
      throw error;
    } finally {
      cancel();
    }
  }

  *#live(program: Program): Task<number> {
    const process = this.#process;
    let status: number;
    try {
      status = yield* program(process);
      const flushing = process.flush();
      if (flushing !== done) yield* flushing;
    } catch (error) {
      if (error instanceof Stop || error instanceof Killed) throw error;
      yield* attempt(process.stderr.write(`${process.name}: ${this.#describe(error)}\n`));
      status = 1;
    }
    const streams = this.#takeStreams();
    for (let index = 0; index < streams.length; index++) {
      const closing = streams[index]!.close();
      if (closing !== done && (yield* attempt(closing)) instanceof SystemError) status ||= 1;
    }
    return status;
  }

  /** The engine's own bounds count as limits, so that a script never learns of them by a stack trace. */
  #describe(error: unknown): string {
    if (error instanceof SystemError) return error.message;
    const message = error instanceof Error ? error.message : String(error);
    if (/call stack|too much recursion/i.test(message)) this.#process.budget.exceed("maxNesting");
    if (/invalid string length/i.test(message)) this.#process.budget.exceed("maxStringSize");
    if (/invalid (typed )?array length|allocation failed|maximum size/i.test(message)) {
      this.#process.budget.exceed("maxMemoryBytes");
    }
    return message;
  }

  #takeStreams(): Stream[] {
    const streams = this.#process.descriptors.takeAll();
    const adopted = this.#adopted?.filter(isHeld);
    this.#adopted = undefined;
    return adopted?.length ? [...adopted, ...streams] : streams;
  }

  raise(signal: number): void {
    this.#process.signal(signal);
  }

  report(error: unknown): void {
    this.#process.run.recordError(error, this.#process.pid);
  }

  cannotAwait(): void {
    const message = `${this.#process.name} needs something asynchronous, which runSync cannot wait for; use run`;
    this.#process.budget.stop(new Stop(125, message));
  }

  waits(): void {
    this.#process.run.watchDeadline();
  }

  returned(value: unknown): void {
    if (this.killed) this.threw(this.killed);
    else this.#end((value as number) & 0xff);
  }

  threw(error: unknown): void {
    if (error instanceof Killed) this.endedBy = error.signal;
    if (error instanceof Stop) this.#process.budget.stop(error);
    this.#end(error instanceof Stop ? error.status : error instanceof Killed ? 128 + error.signal : 1);
  }

  #end(status: number): void {
    const process = this.#process;
    if (this.#threads) for (const thread of this.#threads) thread.kill(new Killed(signals.KILL));
    if (this.#adopted || process.descriptors.size > 0) {
      for (const stream of this.#takeStreams()) process.kernel.finish(stream.close());
    }
    this.status = status;
    this.leaveScope();
    if (this.#held !== 0) process.budget.hold(-this.#held);
    this.#controller?.abort();
    this.ended.notify();
    const { parent } = process;
    if (parent && parent.status === undefined) parent.signal(signals.CHLD);
    process.run.leave(process);
  }
}

function isHeld(lease: Lease): boolean {
  return !lease.released;
}
