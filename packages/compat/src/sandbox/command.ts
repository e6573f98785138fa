import type { Bash } from "../bash/bash.ts";
import type { ExecOptions } from "../bash/options.ts";
import type { ExecResult } from "../commands/types.ts";

export interface OutputMessage {
  type: "stdout" | "stderr";
  data: string;
  timestamp: Date;
}

/** Node's `Writable` is one. */
export interface OutputSink {
  write(text: string): unknown;
}

export interface CommandSettings extends Pick<ExecOptions, "cwd" | "env" | "signal"> {
  readonly stdout?: OutputSink;
  readonly stderr?: OutputSink;
}

export interface SandboxCommandFinished extends SandboxCommand {
  exitCode: number;
}

/** A script that is running, or has run. */
export class SandboxCommand {
  readonly cmdId: string = crypto.randomUUID();
  readonly startedAt: Date = new Date();
  readonly cwd: string;
  exitCode: number | undefined;
  readonly #stop = new AbortController();
  readonly #messages: OutputMessage[] = [];
  readonly #result: Promise<ExecResult>;
  #waiting: (() => void)[] = [];
  #ended = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** @internal */
  constructor(bash: Bash, script: string, { cwd, env, signal, ...sinks }: CommandSettings) {
    this.cwd = cwd ?? bash.getCwd();
    const hear = (type: OutputMessage["type"]) => (data: string) => {
      this.#messages.push({ type, data, timestamp: new Date() });
      this.#wake();
      sinks[type]?.write(data);
    };
    const stopping = signal ? AbortSignal.any([signal, this.#stop.signal]) : this.#stop.signal;
    this.#result = bash
      .exec(script, { cwd, env, signal: stopping, onStdout: hear("stdout"), onStderr: hear("stderr") })
      .then((result) => {
        this.exitCode = result.exitCode;
        return result;
      })
      .finally(() => {
        clearTimeout(this.#timer);
        this.#ended = true;
        this.#wake();
      });
    // A detached command's failure is reported to whoever waits for it.
    this.#result.catch(() => {});
  }

  /** All the output from the start, and then as it is written. What has gathered on one stream comes as one message. */
  async *logs(): AsyncGenerator<OutputMessage, void, unknown> {
    const messages = this.#messages;
    for (let next = 0; next < messages.length || !this.#ended; ) {
      if (next === messages.length) {
        await new Promise<void>((resolve) => this.#waiting.push(resolve));
        continue;
      }
      const message = { ...messages[next++]! };
      while (messages[next]?.type === message.type) message.data += messages[next++]!.data;
      yield message;
    }
    await this.#result;
  }

  async wait(): Promise<SandboxCommandFinished> {
    await this.#result;
    return this as SandboxCommandFinished;
  }

  /** `both` is all of stdout, and then all of stderr. */
  async output(stream: "stdout" | "stderr" | "both" = "both"): Promise<string> {
    const result = await this.#result;
    return stream === "both" ? result.stdout + result.stderr : result[stream];
  }

  stdout(): Promise<string> {
    return this.output("stdout");
  }

  stderr(): Promise<string> {
    return this.output("stderr");
  }

  /** Stops it with the status 124. No trap runs, whatever the signal. */
  async kill(_signal?: string | number): Promise<void> {
    this.#stop.abort();
  }

  /** @internal */
  limitTo(timeoutMs: number): void {
    clearTimeout(this.#timer);
    const left = timeoutMs - (Date.now() - this.startedAt.getTime());
    if (!this.#ended && left < 2 ** 31) this.#timer = setTimeout(() => this.#stop.abort(), Math.max(0, left));
  }

  #wake(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
