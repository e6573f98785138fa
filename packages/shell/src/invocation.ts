import type { ScriptOptions, Session } from "@x/interpreter";
import {
  type Budget,
  type CommandTable,
  type Gate,
  type Kernel,
  type Limits,
  nullInput,
  type Process,
  Run,
  Source,
  Stop,
  type Stream,
  streamOf,
} from "@x/kernel";
import type { NetworkOptions } from "@x/net";
import type { Transform } from "@x/parser";
import type { Permit } from "@x/permit";
import type { TranslatedScript } from "@x/translate/runtime";
import { admit, surroundingsOf } from "./admission.ts";
import { type Interrupt, interruptOnAny } from "./limits/interrupt.ts";
import type { RunOptions } from "./options.ts";
import { Capture } from "./output/capture.ts";
import type { LateOutput } from "./output/late-output.ts";
import { RunOutput } from "./output/run-output.ts";
import { CapturedOutcome, type RunResult } from "./result.ts";
import type { Redactor } from "./trace/redactor.ts";
import { type TraceOptions, TraceRing } from "./trace/trace-ring.ts";
import { prepare } from "./transforms.ts";

/** What all the runs of one shell share. */
export interface Machine {
  readonly kernel: Kernel;
  readonly session: Session;
  /** The commands that it came with, which a description need not list. */
  readonly stock: CommandTable;
  readonly limits: Limits;
  readonly network: NetworkOptions | undefined;
  readonly permit: Permit | undefined;
  /** Judges effects in the permit's place. */
  readonly gate?: Gate;
  readonly trace: (TraceOptions & { readonly redactor: Redactor }) | undefined;
  readonly interrupt: Interrupt | undefined;
  readonly transforms: readonly Transform[];
  readonly lateOutput: LateOutput;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

export const aborted = new Stop(130, "the run was aborted");

/** The result of a run that was stopped before its turn came. */
export function neverStarted({ status, message }: Stop): RunResult {
  const stderr = new Capture();
  stderr.add(`nacre: ${message}\n`);
  return Object.assign(new CapturedOutcome(undefined, stderr, status), { denials: [] });
}

/** One call of `run` or `runSync`, from the start of its script to its result. */
export class Invocation {
  readonly #run: Run;
  readonly #session: Session;
  readonly #output: RunOutput;
  readonly #process: Process;
  readonly #trace: TraceRing | undefined;
  readonly #metadata: RunResult["metadata"];
  readonly #stopListening: (() => void) | undefined;
  readonly #freesJobs: boolean;
  /** Resolves to the job's number if the script is detached. */
  readonly #detached: Promise<number> | undefined;

  constructor(machine: Machine, given: string | TranslatedScript, options: RunOptions, synchronous: boolean) {
    const { kernel, session, permit, trace, lateOutput } = machine;
    const { timeoutMs } = options;
    const detach = synchronous ? undefined : options.detach;
    const limits = timeoutMs === undefined ? machine.limits : { ...machine.limits, timeoutMs };
    const { script, text, metadata, refuse } = prepare(given, machine.transforms, limits);
    this.#metadata = metadata;
    this.#freesJobs = kernel.host?.machine !== undefined;
    if (trace) {
      const { redactor, onEvent, capacity } = trace;
      for (const [name, value] of Object.entries(options.env ?? {})) redactor.learn(name, value);
      this.#trace = new TraceRing(redactor, onEvent && ((event) => this.#output.tell(() => onEvent(event))), capacity);
    }
    const review =
      machine.interrupt || options.interrupt
        ? this.#reviewer(interruptOnAny(machine.interrupt, options.interrupt))
        : undefined;
    this.#run = new Run(kernel, { limits, gate: machine.gate ?? permit, trace: this.#trace?.record, review });
    this.#output = new RunOutput(this.#run.budget, lateOutput, options, synchronous);
    let onDetachable: ScriptOptions["onDetachable"];
    this.#detached =
      detach &&
      new Promise((resolve) => {
        onDetachable = (become) => this.#detachOn(detach, become, resolve);
      });
    this.#process = session.start(this.#run, script, {
      stdin: openInput(options.stdin),
      stdout: this.#output.stdout,
      stderr: this.#output.stderr,
      env: options.env && new Map(Object.entries(options.env)),
      cwd: options.cwd,
      args: options.args,
      set: options.set,
      name: options.name,
      file: options.file,
      admit: refuse ?? (permit && ((process) => admit(process, permit, text, surroundingsOf(kernel, session, limits)))),
      onDetachable,
      settle: (process) => this.#output.settle(process),
    });
    this.#session = session;
    if (options.signal) this.#stopListening = this.#abortOn(options.signal);
    this.#output.open();
  }

  finish(): Promise<RunResult> {
    const ending = this.#run.wait(this.#process);
    if (!this.#detached) return ending.then((status) => this.#result(status));
    const outcomes = [
      this.#detached.then((job) => ({ status: 0, job })),
      ending.then((status) => ({ status, job: 0 })),
    ];
    return Promise.race(outcomes).then(({ status, job }) => this.#result(status, job));
  }

  finishSync(): RunResult {
    return this.#result(this.#run.waitSync(this.#process));
  }

  #reviewer(interrupt: Interrupt): (budget: Budget) => Stop | undefined {
    const start = performance.now();
    return ({ steps }) => {
      let reason: ReturnType<Interrupt>;
      this.#output.tell(() => {
        reason = interrupt({ steps, elapsedMs: performance.now() - start });
      });
      return reason ? new Stop(130, `the run was interrupted${reason === true ? "" : `: ${reason}`}`) : undefined;
    };
  }

  #abortOn(signal: AbortSignal): () => void {
    const abort = (): void => void this.#run.budget.stop(aborted);
    signal.addEventListener("abort", abort);
    return () => signal.removeEventListener("abort", abort);
  }

  #detachOn(signal: AbortSignal, become: () => number | undefined, tell: (job: number) => void): void {
    const detach = (): void => {
      const job = become();
      if (job) tell(job);
    };
    if (signal.aborted) detach();
    else signal.addEventListener("abort", detach, { signal: this.#process.abortSignal });
  }

  #result(status: number, job = 0): RunResult {
    this.#stopListening?.();
    const { budget, denials, errors } = this.#run;
    const { stopped } = budget;
    if (this.#freesJobs && job) this.#process.ended.watch(() => budget.pause());
    else if (this.#freesJobs) budget.pause();
    const result = this.#output.close(stopped?.status ?? status) as Writable<RunResult>;
    result.denials = denials.slice();
    if (errors.length > 0) result.errors = errors.slice();
    if (job) result.job = job;
    if (this.#session.exited) result.exited = true;
    if (this.#metadata) result.metadata = this.#metadata;
    if (stopped?.limit) result.limit = stopped.limit;
    if (this.#trace) result.trace = this.#trace.events();
    return result;
  }
}

function openInput(stdin: RunOptions["stdin"]): Stream {
  if (stdin === undefined) return nullInput();
  if (typeof stdin === "string") return streamOf(stdin);
  return Symbol.asyncIterator in stdin ? new Source(stdin) : streamOf(new Uint8Array(stdin));
}
