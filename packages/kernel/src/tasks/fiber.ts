import { readClock } from "./clock.ts";
import type { Scheduler } from "./scheduler.ts";
import type { Task, Wait } from "./task.ts";

/** The process that a fiber runs for. */
export interface FiberOwner {
  /** The task raised a signal against its own process. */
  raise(signal: number): void;
  /** The task met an error in the embedder's own code. */
  report(error: unknown): void;
  /** The task waits for a promise that a synchronous run can never see settled. */
  cannotAwait(): void;
  /** The task is about to wait. */
  waits(): void;
  /** The task asks for its `CommandScope`. */
  scope?(): unknown;
  returned(value: unknown): void;
  threw(error: unknown): void;
}

/** One thread of control: a stack of tasks on the heap. */
export class Fiber {
  readonly #scheduler: Scheduler;
  readonly #owner: FiberOwner;
  readonly #stack: Task<unknown>[];
  #state: "ready" | "running" | "waiting" | "ended" = "ready";
  /** Numbers the waits, so that a late wake-up from an abandoned one does nothing. */
  #ticket = 0;
  #cancelTimer: (() => void) | undefined;
  #value: unknown;
  #throwing = false;
  #doom: object | undefined;

  constructor(scheduler: Scheduler, owner: FiberOwner, task: Task<unknown>) {
    this.#scheduler = scheduler;
    this.#owner = owner;
    this.#stack = [task];
    scheduler.enqueue(this);
  }

  /** Ends the current wait, if there is one, by throwing into it. */
  interrupt(error: unknown): void {
    this.#wake(this.#ticket, error, true);
  }

  /** Throws `reason` into the task now and at each later wait, so `finally` blocks run but nothing outlives it. */
  kill(reason: object): void {
    this.#doom ??= reason;
    if (this.#state !== "ready") this.interrupt(this.#doom);
    else this.#resumeWith(this.#doom, true);
  }

  /** Runs until the task waits or ends. */
  run(): void {
    this.#state = "running";
    const stack = this.#stack;
    for (let switches = 1; stack.length > 0; switches++) {
      // Coming back from a deep recursion takes long enough to need a break.
      if (switches % 256 === 0 && this.#scheduler.sliceIsOver(readClock())) {
        this.#state = "ready";
        this.#scheduler.enqueue(this);
        return;
      }
      const task = stack[stack.length - 1]!;
      let step: IteratorResult<Wait, unknown>;
      try {
        step = this.#throwing ? task.throw(this.#value) : task.next(this.#value);
      } catch (error) {
        stack.pop();
        this.#resumeWith(error, true);
        continue;
      }
      this.#resumeWith(step.done ? step.value : undefined, false);
      if (step.done) stack.pop();
      else if (step.value.kind === "call") stack.push(step.value.task);
      else if (step.value.kind === "scope") this.#value = this.#owner.scope?.();
      else if (this.#suspend(step.value)) return;
    }
    this.#state = "ended";
    if (this.#throwing) this.#owner.threw(this.#value);
    else this.#owner.returned(this.#value);
  }

  #resumeWith(value: unknown, throwing: boolean): void {
    this.#value = value;
    this.#throwing = throwing;
  }

  /** Starts a wait, and tells whether the fiber has to stop for it. */
  #suspend(wait: Wait): boolean {
    const ticket = ++this.#ticket;
    this.#owner.waits();
    if (wait.kind === "signal") this.#owner.raise(wait.signal);
    if (wait.kind === "report") this.#owner.report(wait.error);
    if (wait.kind === "promise") {
      wait.promise.then(
        (value) => this.#wake(ticket, value, false),
        (error) => this.#wake(ticket, error, true),
      );
      if (this.#scheduler.synchronous) this.#owner.cannotAwait();
    }
    if (this.#doom) this.#resumeWith(this.#doom, true);
    if (this.#doom || wait.kind === "signal" || wait.kind === "report") return false;

    this.#state = "waiting";
    const wake = (): void => this.#wake(ticket, undefined, false);
    if (wait.kind === "turn") wake();
    else if (wait.kind === "condition") wait.watch(wake);
    else if (wait.kind === "timer") this.#cancelTimer = this.#scheduler.setTimer(wait.ms, wake);
    return true;
  }

  #wake(ticket: number, value: unknown, throwing: boolean): void {
    if (this.#state !== "waiting" || ticket !== this.#ticket) return;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#resumeWith(value, throwing);
    this.#state = "ready";
    this.#scheduler.enqueue(this);
  }
}
