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
import type { RunOptions } from "../options.ts";
import { CapturedOutcome, type ExecResult } from "../result.ts";
import { Capture } from "./capture.ts";
import { Channel } from "./channel.ts";
import type { LateOutput, StreamName } from "./late-output.ts";

/** How long a run waits for the jobs that still hold its output. */
const graceMs = 100;

/** One run's stdout and stderr. Once the run has given its result, what its jobs write goes on to a later run. */
export class RunOutput {
  readonly stdout: Sink = new Sink((data) => this.#write("stdout", data));
  readonly stderr: Sink = new Sink((data) => this.#write("stderr", data));
  readonly #budget: Budget;
  readonly #late: LateOutput;
  readonly #synchronous: boolean;
  readonly #keep: boolean;
  readonly #channels: Readonly<Record<StreamName, Channel | undefined>>;
  /** Each is made by the first write to it. */
  readonly #captures: Record<StreamName, Capture | undefined> = { stdout: undefined, stderr: undefined };
  #closed = false;
  #room: number;
  #failure: { readonly error: unknown } | undefined;

  constructor(budget: Budget, late: LateOutput, options: RunOptions, synchronous: boolean) {
    this.#budget = budget;
    this.#late = late;
    this.#synchronous = synchronous;
    this.#keep = options.capture ?? true;
    this.#room = budget.limits.maxOutputBytes;
    this.#channels = {
      stdout: options.onStdout && new Channel(options.onStdout),
      stderr: options.onStderr && new Channel(options.onStderr),
    };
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
    const { stdout, stderr } = this.#channels;
    const { stopped } = this.#budget;
    if (stopped) this.#deliver("stderr", `nacre: ${stopped.message}\n`);
    else if (!this.stderr.closed) this.stderr.ended.watch(() => this.#reportStoppedJob());
    if (stdout) this.tell(() => stdout.end());
    if (stderr) this.tell(() => stderr.end());
    this.#late.detach();
    this.#closed = true;
    if (this.#failure) throw this.#failure.error;
    return new CapturedOutcome(this.#captures.stdout, this.#captures.stderr, exitCode);
  }

  *#allClosed(): Task<void> {
    for (const sink of [this.stdout, this.stderr]) while (!sink.closed) yield sink.ended;
  }

  #write(name: StreamName, data: Data): Task<void> {
    if (this.#closed) return this.#late.write(name, data, this.#budget);
    if (this.#keep) {
      const room = this.#room;
      this.#room -= typeof data === "string" ? byteLength(data) : data.length;
      if (this.#room < 0 && room > 0) this.#deliver(name, toBytes(data).subarray(0, room));
      if (this.#room < 0) this.#budget.exceed("maxOutputBytes");
    }
    return this.#deliver(name, data);
  }

  #deliver(name: StreamName, data: Data): Task<void> {
    if (this.#keep) {
      this.#captures[name] ??= new Capture();
      this.#captures[name].add(data);
    }
    const channel = this.#channels[name];
    return channel ? this.#pass(channel, data) : done;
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
