import type { Denial, Gate } from "./effects/gate.ts";
import type { Tracer } from "./effects/trace.ts";
import type { Kernel } from "./kernel.ts";
import { Budget } from "./limits/budget.ts";
import { defaultLimits, type Limits } from "./limits/limits.ts";
import { limitExceeded, Stop } from "./limits/stop.ts";
import { Process, type ProcessSetup, type Program } from "./processes/process.ts";

export interface RunSetup {
  readonly limits?: Limits;
  readonly gate?: Gate;
  readonly trace?: Tracer;
  /** Asked regularly, whether the run computes or waits; a `Stop` ends it. */
  readonly review?: (budget: Budget) => Stop | undefined;
}

/** A script can be refused, or fail, without end; this many denials and errors are kept. */
const maxRecords = 1000;
const reviewIntervalMs = 20;

/** A family of processes that share one budget, one gate and one trace, and are stopped together. */
export class Run {
  readonly budget: Budget;
  readonly denials: Denial[] = [];
  /** What the embedder's own storage threw. */
  readonly errors: unknown[] = [];
  /** @internal */
  readonly kernel: Kernel;
  /** @internal */
  readonly gate: Gate | undefined;
  /** @internal */
  readonly trace: Tracer | undefined;
  /** @internal */
  readonly watched: boolean;
  #liveProcesses = 0;
  readonly #review: RunSetup["review"];
  #cancelDeadline: (() => void) | undefined;
  #onLeave: (() => void) | undefined;

  constructor(kernel: Kernel, { limits = defaultLimits, gate, trace, review }: RunSetup = {}) {
    this.kernel = kernel;
    this.#review = review;
    this.gate = gate;
    this.trace = trace;
    this.watched = gate !== undefined || trace !== undefined;
    this.budget = new Budget(limits, {
      review: (budget) => {
        kernel.shrinkCaches(budget.freeBytes);
        return review?.(budget);
      },
      sliceIsOver: (now) => kernel.scheduler.sliceIsOver(now),
      onStop: (stop) => {
        for (const process of kernel.processes) if (process.run === this) process.lifetime.kill(stop);
      },
    });
  }

  /** Starts the run's first process. */
  start(setup: ProcessSetup, program: Program): Process {
    const process = new Process(this, undefined, setup, program);
    if (this.#review || this.budget.remainingMs <= 0) this.watchDeadline();
    return process;
  }

  /** Resolves to the status of `process` once it has ended, or, if the run was stopped, once every process has. */
  wait(process: Process): Promise<number> {
    const { scheduler } = this.kernel;
    scheduler.hold();
    return new Promise((resolve) => {
      const check = (): void => {
        if (!this.#isOver(process)) return;
        this.#onLeave = undefined;
        scheduler.release();
        resolve(this.#statusOf(process));
      };
      // V8 puts a function literal that is assigned straight to a property in its old generation, where it would keep
      // the whole run from being collected young.
      this.#onLeave = check;
      check();
    });
  }

  /** `wait`, blocking the caller's thread. */
  waitSync(process: Process): number {
    this.kernel.scheduler.blockUntil(
      () => this.#isOver(process),
      () => this.budget.stop(new Stop(125, "runSync cannot wait on a host whose clock stands still; use run")),
    );
    return this.#statusOf(process);
  }

  recordDenial(denial: Denial, pid: number): void {
    if (this.denials.length < maxRecords) this.denials.push(denial);
    this.trace?.({ kind: "denial", pid, denial });
  }

  /** @internal */
  recordError(error: unknown, pid: number): void {
    if (this.errors.length < maxRecords) this.errors.push(error);
    const message = typeof error === "string" ? error : (error as Partial<Error> | undefined)?.message;
    this.trace?.({ kind: "error", pid, message: typeof message === "string" ? message : "the storage failed" });
  }

  /** @internal */
  enter(process: Process): void {
    this.#liveProcesses++;
    this.kernel.processes.push(process);
  }

  /** @internal */
  leave(process: Process): void {
    const { processes } = this.kernel;
    if (processes[processes.length - 1] === process) processes.pop();
    else processes.splice(processes.lastIndexOf(process), 1);
    if (--this.#liveProcesses === 0 && this.#cancelDeadline) {
      this.#cancelDeadline();
      this.#cancelDeadline = undefined;
    }
    this.#onLeave?.();
  }

  /**
   * Catches a run that is waiting at its deadline; the budget catches one that is computing. One that runs only builtins
   * seldom waits, and so is spared the timer.
   * @internal
   */
  watchDeadline(): void {
    if (!this.#cancelDeadline && this.#liveProcesses > 0) this.#checkDeadline();
  }

  #isOver(process: Process): boolean {
    return this.budget.stopped ? this.#liveProcesses === 0 : process.status !== undefined;
  }

  #statusOf(process: Process): number {
    return this.budget.stopped?.status ?? process.status!;
  }

  #checkDeadline(): void {
    const { budget } = this;
    if (budget.stopped) return;
    const { remainingMs } = budget;
    const stop = remainingMs <= 0 ? limitExceeded("timeoutMs", budget.limits.timeoutMs) : this.#review?.(budget);
    if (stop) {
      budget.stop(stop);
      return;
    }
    const delay = Math.max(this.#review ? Math.min(remainingMs, reviewIntervalMs) : remainingMs, 1);
    this.#cancelDeadline = this.kernel.scheduler.setTimer(delay, () => this.#checkDeadline());
  }
}
