import { EventEmitter } from "node:events";
import { PassThrough, Writable } from "node:stream";
import { ask, type Reply, refuseOptions, withCode } from "../host.ts";
import { askLater, unstarted } from "../loop.ts";
import { Buffer, fromBytes, toBytes } from "./buffer.ts";
import { absolute, process } from "./process.ts";

interface Settings {
  readonly cwd?: string;
  readonly env?: Record<string, unknown>;
  readonly input?: unknown;
  readonly encoding?: BufferEncoding | "buffer";
  readonly shell?: boolean | string;
  readonly stdio?: string | unknown[];
  readonly timeout?: number;
}

interface Ending {
  readonly pid: number;
  readonly status: number;
  readonly timedOut: boolean;
  readonly stdoutSize: number;
}

type Callback = (error: Error | null, stdout: unknown, stderr: unknown) => void;

const streamNames = ["stdin", "stdout", "stderr"] as const;

/** A command, from the arguments of any of this module's functions, of which all but the first are optional. */
class Invocation {
  readonly words: string[];
  readonly settings: Settings;
  readonly callback: Callback | undefined;

  constructor([file, ...rest]: unknown[], defaults: Settings = {}) {
    this.words = [file, ...(rest.find(Array.isArray) ?? [])].map(String);
    const given = rest.find((value) => value && typeof value === "object" && !Array.isArray(value)) as Settings;
    this.settings = { ...defaults, ...given };
    this.callback = rest.find((value) => typeof value === "function") as Callback | undefined;
    refuseOptions("child_process", this.settings, ["detached", "signal", "uid", "gid", "argv0"]);
  }

  stdio(index: number): string {
    const { stdio } = this.settings;
    const choice = (Array.isArray(stdio) ? stdio[index] : stdio) ?? "pipe";
    if (choice === "pipe" || choice === "inherit" || choice === "ignore") return choice;
    if (choice === index || choice === Reflect.get(process, streamNames[index]!)) return "inherit";
    throw withCode(new Error("child_process: stdio may be pipe, inherit or ignore"), "ERR_NOT_SUPPORTED");
  }

  /** The arguments of the host's `run`. */
  get request(): unknown[] {
    const { shell, cwd = ".", env = process.env, timeout, input } = this.settings;
    const argv = shell ? [shell === true ? "/bin/sh" : shell, "-c", this.words.join(" ")] : this.words;
    const variables = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
    const inherited = streamNames.filter((_, index) => this.stdio(index) === "inherit" && (index > 0 || !input));
    return [argv, absolute(cwd), variables, inherited, timeout ? Math.ceil(timeout) : undefined];
  }

  result({ value, bytes, error }: Reply<Ending>, syscall: string) {
    const [path] = this.words;
    const failure = (code: string, detail = ""): Error =>
      Object.assign(new Error(`${syscall} ${path} ${code}${detail}`), { code, syscall: `${syscall} ${path}`, path });
    if (error) {
      const cause = failure(error.code, error.code === "EACCES" ? `: ${error.message}` : "");
      return { error: cause, status: null, signal: null, output: null, pid: 0, stdout: null, stderr: null };
    }
    const [stdout = null, stderr = null] = [bytes.subarray(0, value.stdoutSize), bytes.subarray(value.stdoutSize)].map(
      (part, index) => (this.stdio(index + 1) === "pipe" ? fromBytes(part, this.settings.encoding) : null),
    );
    const ending = value.timedOut
      ? { error: failure("ETIMEDOUT"), status: null, signal: "SIGTERM" }
      : { status: value.status, signal: null };
    return { ...ending, output: [null, stdout, stderr], pid: value.pid, stdout, stderr };
  }

  failure(stderr: unknown): Error {
    return new Error(`Command failed: ${this.words.join(" ")}${String(stderr ?? "") && `\n${stderr}`}`);
  }
}

function runSync(invocation: Invocation): ReturnType<Invocation["result"]> {
  return invocation.result(ask("run", invocation.request, toBytes(invocation.settings.input ?? "")), "spawnSync");
}

function outputOf(invocation: Invocation): unknown {
  const { error, ...result } = runSync(invocation);
  if (!invocation.settings.stdio && result.stderr) process.stderr.write(result.stderr);
  if (result.status !== 0) throw Object.assign(error ?? invocation.failure(result.stderr), result);
  return result.stdout;
}

/** The command starts once its input is complete or the script is idle, and its output arrives when it has ended. */
function start(invocation: Invocation): EventEmitter {
  const input: Buffer[] = [];
  let started = false;
  const stdin = new Writable({
    write(chunk, _, callback) {
      input.push(chunk);
      callback(started ? new Error("the command has started: write its input in the turn that spawns it") : null);
    },
  });
  const [stdout, stderr] = [1, 2].map((index) => (invocation.stdio(index) === "pipe" ? new PassThrough() : null));
  const child = Object.assign(new EventEmitter(), { stdin, stdout, stderr, exitCode: null as number | null });
  const finish = (reply: Reply<Ending>): void => {
    const result = invocation.result(reply, "spawn");
    const { status, signal } = result;
    stdout?.end(result.stdout);
    stderr?.end(result.stderr);
    child.exitCode = status;
    if (invocation.callback) {
      const ending = { code: status, killed: signal !== null, signal, cmd: invocation.words.join(" ") };
      const failure = reply.error ? result.error : Object.assign(invocation.failure(result.stderr), ending);
      invocation.callback(status === 0 ? null : failure!, result.stdout ?? "", result.stderr ?? "");
    } else if (reply.error) child.emit("error", result.error);
    setImmediate(() => {
      if (!reply.error) child.emit("exit", status, signal);
      child.emit("close", status, signal);
    });
  };
  const launch = (): void => {
    if (started) return;
    started = true;
    unstarted.delete(launch);
    void askLater<Ending>("run", invocation.request, Buffer.concat(input)).then(finish);
  };
  unstarted.add(launch);
  let piped = false;
  stdin.once("pipe", () => {
    piped = true;
  });
  stdin.once("finish", launch);
  setImmediate(() => input.length === 0 && !piped && launch());
  return child;
}

function buffered(defaults: Settings): unknown {
  const execute = (...args: unknown[]): EventEmitter => start(new Invocation(args, { encoding: "utf8", ...defaults }));
  const promised = (...args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      execute(...args, ((error, stdout, stderr) => {
        if (error) reject(Object.assign(error, { stdout, stderr }));
        else resolve({ stdout, stderr });
      }) satisfies Callback);
    });
  return Object.assign(execute, { [Symbol.for("nodejs.util.promisify.custom")]: promised });
}

export const childProcess = {
  spawnSync: (...args: unknown[]) => runSync(new Invocation(args)),
  execSync: (...args: unknown[]) => outputOf(new Invocation(args, { shell: true })),
  execFileSync: (...args: unknown[]) => outputOf(new Invocation(args)),
  spawn: (...args: unknown[]) => start(new Invocation(args)),
  exec: buffered({ shell: true }),
  execFile: buffered({}),
};
