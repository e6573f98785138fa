import type { Session } from "@x/interpreter";
import {
  type Gate,
  type Kernel,
  type Limits,
  noBytes,
  type Process,
  Run,
  Source,
  Stop,
  type Stream,
  streamOf,
  type Tracer,
} from "@x/kernel";
import type { RunOptions } from "./options.ts";
import { Capture } from "./output/capture.ts";
import type { LateOutput } from "./output/late-output.ts";
import { RunOutput } from "./output/run-output.ts";
import { TraceRing } from "./output/trace-ring.ts";
import { CapturedOutcome, type RunResult } from "./result.ts";

/** What all the runs of one shell share. */
export interface Machine {
  readonly kernel: Kernel;
  readonly session: Session;
  readonly limits: Limits;
  readonly gate: Gate | undefined;
  readonly trace: boolean | Tracer;
  readonly lateOutput: LateOutput;
}

export const aborted = new Stop(130, "the run was aborted");

/** The result of a run that was stopped before its turn came. */
export function neverStarted({ status, message }: Stop): RunResult {
  const stderr = new Capture();
  stderr.add(`nacre: ${message}\n`);
  return Object.assign(new CapturedOutcome(new Capture(), stderr, status), { denials: [] });
}

/** One call of `run` or `runSync`, from the start of its script to its result. */
export class Invocation {
  readonly #run: Run;
  readonly #output: RunOutput;
  readonly #process: Process;
  readonly #trace: TraceRing | undefined;
  readonly #signal: AbortSignal | undefined;

  constructor(machine: Machine, script: string, options: RunOptions, synchronous: boolean) {
    const { kernel, session, limits, gate, trace, lateOutput } = machine;
    if (trace === true) this.#trace = new TraceRing(undefined);
    else if (trace) this.#trace = new TraceRing((event) => this.#output.tell(() => trace(event)));
    this.#run = new Run(kernel, { limits, gate, trace: this.#trace?.record });
    this.#output = new RunOutput(this.#run.budget, lateOutput, options, synchronous);
    this.#process = session.start(this.#run, script, {
      stdin: openInput(options.stdin),
      stdout: this.#output.stdout,
      stderr: this.#output.stderr,
      env: options.env && new Map(Object.entries(options.env)),
      cwd: options.cwd,
      args: options.args,
      name: options.name,
      file: options.file,
      settle: (process) => this.#output.settle(process),
    });
    this.#signal = options.signal;
    this.#signal?.addEventListener("abort", this.#abort);
    this.#output.open();
  }

  async finish(): Promise<RunResult> {
    return this.#result(await this.#run.wait(this.#process));
  }

  finishSync(): RunResult {
    return this.#result(this.#run.waitSync(this.#process));
  }

  readonly #abort = (): void => {
    this.#run.budget.stop(aborted);
  };

  #result(status: number): RunResult {
    this.#signal?.removeEventListener("abort", this.#abort);
    const { budget, denials } = this.#run;
    const limit = budget.stopped?.limit;
    return Object.assign(
      this.#output.close(budget.stopped?.status ?? status),
      { denials: [...denials] },
      limit && { limit },
      this.#trace && { trace: this.#trace.events() },
    );
  }
}

function openInput(stdin: RunOptions["stdin"] = noBytes): Stream {
  if (typeof stdin === "string") return streamOf(stdin);
  return Symbol.asyncIterator in stdin ? new Source(stdin) : streamOf(new Uint8Array(stdin));
}
