import type { Denial, LimitName, TraceEvent } from "@x/kernel";
import { Capture } from "./output/capture.ts";

/** What a command or a script wrote, and how it ended. */
export interface ExecResult {
  /** Decoded as UTF-8, with U+FFFD for what is not. */
  readonly stdout: string;
  readonly stderr: string;
  /** The exact output. Like `stderrBytes`, it is made on demand and left out of JSON. */
  readonly stdoutBytes: Uint8Array;
  readonly stderrBytes: Uint8Array;
  readonly exitCode: number;
}

export interface RunResult extends ExecResult {
  /** What the permit refused. */
  readonly denials: readonly Denial[];
  /** What a store or a file's loader threw, if one did. The script saw only "Input/output error". */
  readonly errors?: readonly unknown[];
  /** What each of the shell's `transforms` found, under its name. */
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** The limit that stopped the run, if one did. */
  readonly limit?: LimitName;
  /** The number of the job that the script has become, if it was detached. The status is then 0, as after `&`. */
  readonly job?: number;
  /** Set when a run of an `interactive` shell has ended the shell, as `exit` does. */
  readonly exited?: true;
  /** Present when the shell was made with `trace`. */
  readonly trace?: readonly TraceEvent[];
}

export class CapturedOutcome implements ExecResult {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
  #stdout: Capture | undefined;
  #stderr: Capture | undefined;

  /** A stream that nothing was written to needs no capture. */
  constructor(stdout: Capture | undefined, stderr: Capture | undefined, exitCode: number) {
    this.stdout = stdout?.text() ?? "";
    this.stderr = stderr?.text() ?? "";
    this.exitCode = exitCode;
    this.#stdout = stdout;
    this.#stderr = stderr;
  }

  get stdoutBytes(): Uint8Array {
    this.#stdout ??= new Capture();
    return this.#stdout.bytes();
  }

  get stderrBytes(): Uint8Array {
    this.#stderr ??= new Capture();
    return this.#stderr.bytes();
  }
}
