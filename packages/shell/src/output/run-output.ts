import {
  awaited,
  type Budget,
  byteLength,
  type Data,
  done,
  type Process,
  Sink,
  Stop,
  type Task,
  toBytes,
} from "@x/kernel";
import type { OutputListener, RunOptions } from "../options.ts";
import { CapturedOutcome, type ExecResult } from "../result.ts";
import { Capture } from "./capture.ts";
import { Channel } from "./channel.ts";
import type { LateOutput, StreamName } from "./late-output.ts";

/** How long a run waits for the jobs that still hold its output. */
const graceMs = 100;

/** Where a stream's output goes: into the result, to a listener, or both. */
interface Outlet {
  /** Made by the first write. */
  capture: Capture | undefined;
  readonly channel: Channel | undefined;
}

function outletFor(listener: OutputListener | undefined): Outlet {
  return { capture: undefined, channel: listener && new Channel(listener) };
}

/** One run's stdout and stderr. Once the run has given its result, what its jobs write goes on to a later run. */
export class RunOutput {
  readonly stdout: Sink = new Sink((data) => this.#write("stdout", data));
  readonly stderr: Sink = new Sink((data) => this.#write("stderr", data));
  readonly #budget: Budget;
  readonly #late: LateOutput;
  readonly #synchronous: boolean;
  readonly #keep: boolean;
  /** Dropped with the result, since a job that outlives the run would keep all of its output in memory. */
  #outlets: Readonly<Record<StreamName, Outlet>> | undefined;
  #room: number;
  #failure: { readonly error: unknown } | undefined;

  constructor(budget: Budget, late: LateOutput, options: RunOptions, synchronous: boolean) {
    this.#budget = budget;
    this.#late = late;
    this.#synchronous = synchronous;
    this.#keep = options.capture ?? true;
    this.#room = budget.limits.maxOutputBytes;
    this.#outlets = { stdout: outletFor(options.onStdout), stderr: outletFor(options.onStderr) };
  }

  /** Takes what earlier runs' jobs have written, and will write until this run ends. */
  open(): void {
    this.#late.attach((name, data) => this.#deliver(name, data));
  }

  /** Gives jobs a moment to finish writing. The process must have closed its own descriptors. */
  settle(process: Process): Task<void> {
    return this.stdout.closed && this.stderr.closed ? done : this.#awaitJobs(process);
  }

  *#awaitJobs(process: Process): Task<void> {
    // With no job left, only a descriptor that the session keeps, as after `exec 3>&1`, can be holding it.
    const hasJobs = process.processes().some((other) => other !== process && other.budget === this.#budget);
    if (hasJobs) yield* process.within(graceMs, this.#allClosed());
  }

  /** Throws what a listener threw, if one did. */
  close(exitCode: number): ExecResult {
    const { stdout, stderr } = this.#outlets!;
    const { stopped } = this.#budget;
    if (stopped) this.#deliver("stderr", `nacre: ${stopped.message}\n`);
    else if (!this.stderr.closed) this.stderr.ended.watch(() => this.#reportStoppedJob());
    if (stdout.channel) this.#end(stdout.channel);
    if (stderr.channel) this.#end(stderr.channel);
    this.#late.detach();
    this.#outlets = undefined;
    if (this.#failure) throw this.#failure.error;
    return new CapturedOutcome(stdout.capture, stderr.capture, exitCode);
  }

  *#allClosed(): Task<void> {
    for (const sink of [this.stdout, this.stderr]) while (!sink.closed) yield sink.ended;
  }

  #write(name: StreamName, data: Data): Task<void> {
    if (!this.#outlets) return this.#late.write(name, data, this.#budget);
    if (this.#keep) {
      const room = this.#room;
      this.#room -= typeof data === "string" ? byteLength(data) : data.length;
      if (this.#room < 0 && room > 0) this.#deliver(name, toBytes(data).subarray(0, room));
      if (this.#room < 0) this.#budget.exceed("maxOutputBytes");
    }
    return this.#deliver(name, data);
  }

  #deliver(name: StreamName, data: Data): Task<void> {
    const outlet = this.#outlets![name];
    if (this.#keep) {
      outlet.capture ??= new Capture();
      outlet.capture.add(data);
    }
    return outlet.channel ? this.#pass(outlet.channel, data) : done;
  }

  #end(channel: Channel): void {
    this.tell(() => channel.end());
  }

  #pass(channel: Channel, data: Data): Task<void> {
    const pending = this.tell(() => channel.write(data));
    return pending && !this.#synchronous ? awaited(pending) : done;
  }

  /** Calls a listener. Its failure is the embedder's to hear of, and never the script's. */
  tell(notify: () => unknown): Promise<void> | undefined {
    if (this.#failure) return undefined;
    try {
      const answer = notify();
      return answer instanceof Promise ? answer.catch((error) => this.#fail(error)) : undefined;
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown): void {
    this.#failure ??= { error };
    this.#budget.stop(new Stop(130, "a listener failed"));
  }

  #reportStoppedJob(): void {
    const { stopped } = this.#budget;
    if (stopped) this.#late.announce(`nacre: a background job of an earlier run: ${stopped.message}\n`);
  }
}
