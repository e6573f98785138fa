import { type CommandEffect, type Denial, type Effect, Refused, type Site } from "../effects/gate.ts";
import type { NetworkRequest, ProcessEntry } from "../effects/host.ts";
import { traceAllowed, traced } from "../effects/traced.ts";
import { attempt, SystemError } from "../files/errors.ts";
import { Files } from "../files/files.ts";
import { nameOf } from "../files/paths.ts";
import type { Kernel, User } from "../kernel.ts";
import type { Budget } from "../limits/budget.ts";
import type { Cache } from "../limits/cache.ts";
import type { Run } from "../run.ts";
import type { BufferedWriter } from "../streams/buffered-writer.ts";
import type { Reader, Stream, Writer } from "../streams/stream.ts";
import { awaited, Condition, done, type Eventually, isTask, type Task } from "../tasks/task.ts";
import type { Descriptors } from "./descriptors.ts";
import { defaultPath, findExecutable, prepareLaunch } from "./exec.ts";
import { Lifetime } from "./lifetime.ts";
import { isFatal, Killed, signals } from "./signals.ts";
import { StandardInput, standardError, standardOutput } from "./standard-streams.ts";

export type Environment = ReadonlyMap<string, string>;

/** What a process does: it returns its exit status. */
export type Program = (process: Process) => Task<number>;

type Disposition = "ignore" | ((isForTree: boolean) => void);

/** What a process starts with. */
export interface ProcessSetup {
  readonly argv: readonly string[];
  readonly env: Environment;
  /** Absolute, with no links. */
  readonly cwd: string;
  readonly umask: number;
  readonly descriptors: Descriptors;
  readonly pid?: number;
}

/** How a child differs from its parent. */
export interface ChildOptions {
  readonly argv?: readonly string[];
  readonly env?: Environment;
  /** Streams to stand in for the parent's, or `undefined` to close one. The child takes references of its own. */
  readonly descriptors?: ReadonlyMap<number, Stream | undefined>;
}

export interface SpawnOptions extends Omit<ChildOptions, "argv"> {
  /** The file to run, if the search for `argv[0]` is already done. */
  readonly file?: string;
  readonly cwd?: string;
}

/** A running command, and the one door through which it reaches files, other processes, time and the network. */
export class Process {
  pid: number;
  parentPid: number;
  argv: readonly string[];
  env: Environment;
  readonly descriptors: Descriptors;
  readonly files: Files = new Files(this);
  readonly budget: Budget;
  /** Notified when a child ends or a signal arrives. */
  readonly events = new Condition();
  cwd: string;
  umask: number;
  /** @internal */
  readonly kernel: Kernel;
  /** @internal */
  readonly run: Run;
  /** @internal */
  readonly parent: Process | undefined;
  /** @internal */
  readonly lifetime: Lifetime;
  #dispositions: Map<number, Disposition> | undefined;
  #site: Site | undefined;
  #stdin: Reader | undefined;
  #stdout: BufferedWriter | undefined;
  #stderr: Writer | undefined;

  /** @internal */
  constructor(run: Run, parent: Process | undefined, setup: ProcessSetup, program: Program) {
    this.run = run;
    this.kernel = run.kernel;
    this.budget = run.budget;
    this.parent = parent;
    this.pid = setup.pid ?? this.kernel.nextPid();
    this.parentPid = parent?.pid ?? 1;
    this.argv = setup.argv;
    this.env = setup.env;
    this.cwd = setup.cwd;
    this.umask = setup.umask;
    this.descriptors = setup.descriptors;
    this.#site = parent?.site;
    this.#dispositions = parent && ignoredAmong(parent.#dispositions);
    this.lifetime = new Lifetime(this, program);
  }

  /** Signals that are ignored or caught. Children, and a program that takes its place, inherit only the ignored. */
  get dispositions(): Map<number, Disposition> {
    this.#dispositions ??= new Map();
    return this.#dispositions;
  }

  /** The command of a script that this process is running, or was started by. */
  get site(): Site | undefined {
    return this.#site;
  }

  set site(site: Site | undefined) {
    this.#site = site;
    this.lifetime.leaveScope();
  }

  get name(): string {
    return nameOf(this.argv[0] ?? "");
  }

  get user(): User {
    return this.kernel.user;
  }

  /** The exit status, once it has ended. */
  get status(): number | undefined {
    return this.lifetime.status;
  }

  /** Notified when it ends. */
  get ended(): Condition {
    return this.lifetime.ended;
  }

  /** The signal that ended it, if one did. */
  get endedBy(): number | undefined {
    return this.lifetime.endedBy;
  }

  get stdin(): Reader {
    this.#stdin ??= new StandardInput(this);
    return this.#stdin;
  }

  /** Buffered; flushed before an error is written, and before the process waits for input, time or a child. */
  get stdout(): BufferedWriter {
    this.#stdout ??= standardOutput(this);
    return this.#stdout;
  }

  get stderr(): Writer {
    this.#stderr ??= standardError(this);
    return this.#stderr;
  }

  /** @internal */
  flush(): Task<void> {
    return this.#stdout?.flush() ?? done;
  }

  /** Accounts for memory that this process keeps, until it gives it back with a negative amount or ends. */
  hold(bytes: number): void {
    this.lifetime.hold(bytes);
  }

  /** The shell's one cache of this class. A fork of the shell has its own. */
  cache<Kind extends Cache>(Class: new () => Kind): Kind {
    const { caches } = this.kernel;
    if (!caches.has(Class)) caches.set(Class, new Class());
    return caches.get(Class) as Kind;
  }

  /** Takes over a reference to a stream, and returns one that the process's end closes if nothing has by then. */
  adopt(stream: Stream): Stream {
    return this.lifetime.adopt(stream);
  }

  /** Aborted when the process ends for any reason: give it to work that the host does on the process's behalf. */
  get abortSignal(): AbortSignal {
    return this.lifetime.abortSignal;
  }

  /** Whether a gate or a trace needs to hear of effects, for callers that would rather not describe one in vain. */
  get watched(): boolean {
    return this.run.watched;
  }

  /** Asks the gate and records the trace. Throws `Refused`. */
  authorize(effect: Effect): Task<void> {
    if (this.budget.stopped) throw this.budget.stopped;
    if (!this.run.watched) return done;
    const verdict = this.run.gate?.check(effect, this);
    if (verdict) return this.#heed(effect, verdict);
    if (this.tracing) traceAllowed(this, effect);
    return done;
  }

  *#heed(effect: Effect, verdict: Eventually<Denial | undefined>): Task<void> {
    if (isTask(verdict)) this.lifetime.leaveScope();
    const denial = isTask(verdict) ? yield* verdict : verdict;
    if (denial) {
      this.recordDenial(denial);
      throw new Refused(denial);
    }
    if (this.tracing) traceAllowed(this, effect);
  }

  /** Adds to the run's denials and its trace. `authorize` does this itself. */
  recordDenial(denial: Denial): void {
    this.run.recordDenial(denial, this.pid);
  }

  get tracing(): boolean {
    return this.run.trace !== undefined;
  }

  /** Runs a command that the gate has allowed, and records it in the trace if there is one. */
  trace(effect: CommandEffect, command: () => Task<number>): Task<number> {
    return this.tracing ? traced(this, effect, command) : command();
  }

  /** Starts a copy of this process that runs `program`. It is no effect: the child is governed as its parent is. */
  fork(program: Program, { argv = this.argv, env = this.env, descriptors }: ChildOptions = {}): Process {
    this.budget.require("maxProcesses", this.kernel.processes.length + 1);
    this.budget.charge(32);
    const setup = { argv, env, cwd: this.cwd, umask: this.umask, descriptors: this.descriptors.copy(descriptors) };
    return new Process(this.run, this, setup, program);
  }

  /** Starts a command, as `execvp` would find it. Throws `ENOENT` if there is none, and `Refused` if it may not run. */
  *spawn(argv: readonly string[], options: SpawnOptions = {}): Task<Process> {
    if (this.#stdout) yield* this.flush();
    const env = options.env ?? this.env;
    const { cwd } = this;
    try {
      if (options.cwd !== undefined) yield* this.files.changeDirectory(options.cwd);
      const file = options.file ?? (yield* findExecutable(this, argv[0] ?? "", env.get("PATH") ?? defaultPath));
      if (file === undefined) {
        yield* this.authorize({ kind: "command", argv, origin: "missing" });
        throw new SystemError("ENOENT");
      }
      const launch = yield* prepareLaunch(this, file, argv);
      const child = this.fork(launch.program, { argv: launch.argv, env, descriptors: options.descriptors });
      this.lifetime.leaveScope(child.lifetime);
      return child;
    } finally {
      if (options.cwd !== undefined) this.cwd = cwd;
    }
  }

  /** Makes this process the command in `file`, as `execve` does. Throws as `spawn` does, or gives the program to run. */
  *replace(file: string, argv: readonly string[], env: Environment): Task<Program> {
    const launch = yield* prepareLaunch(this, file, argv);
    this.argv = launch.argv;
    this.env = env;
    this.#dispositions = ignoredAmong(this.#dispositions);
    return launch.program;
  }

  /** Waits for a child, and returns its status. */
  *wait(child: Process): Task<number> {
    while (child.status === undefined) yield child.ended;
    return child.status;
  }

  /** Spawns a command and waits for it. If it cannot start, says why on stderr and returns 126 or 127. */
  *execute(argv: readonly string[], options: SpawnOptions = {}): Task<number> {
    const child = yield* attempt(this.spawn(argv, options));
    if (!(child instanceof SystemError)) return yield* this.wait(child);
    const cause = child instanceof Refused ? child.denial.message : `‘${argv[0]}’: ${child.message}`;
    yield* this.stderr.write(`${this.name}: ${cause}\n`);
    return child.code === "ENOENT" ? 127 : 126;
  }

  /** Takes a new id, so that another process can have this one's. */
  renumber(): void {
    this.pid = this.kernel.nextPid();
    for (const process of this.kernel.processes) if (process.parent === this) process.parentPid = this.pid;
  }

  /** The session's live processes. */
  processes(): Process[] {
    return [...this.kernel.processes];
  }

  /** The session's processes, and those that its real programs have started. */
  processTable(): ProcessEntry[] {
    const real = this.kernel.host?.machine?.processes() ?? [];
    return [...this.kernel.processes, ...real.filter(({ standIn }) => standIn === undefined)];
  }

  /** Sends a signal to a process of this session by its id. Throws `ESRCH`. */
  kill(pid: number, signal: number): void {
    const hasId = (process: ProcessEntry): boolean => process.pid === pid;
    const target = this.kernel.processes.findLast(hasId) ?? this.kernel.host?.machine?.processes().find(hasId);
    if (!target) throw new SystemError("ESRCH");
    target.signal(signal);
    if (target === this && this.lifetime.killed) throw this.lifetime.killed;
  }

  /** Delivers a signal to this process. */
  signal(signal: number, isForTree = false): void {
    const action = signal === signals.KILL ? undefined : this.#dispositions?.get(signal);
    if (action === undefined && isFatal(signal)) this.lifetime.kill(new Killed(signal));
    if (typeof action === "function") action(isForTree);
    this.events.notify();
  }

  /** Delivers a signal to this process and all that descend from it. */
  signalTree(signal: number): void {
    for (const process of this.processes()) {
      let ancestor: Process | undefined = process;
      while (ancestor && ancestor !== this) ancestor = ancestor.parent;
      if (ancestor) process.signal(signal, true);
    }
  }

  /** Milliseconds since the epoch. */
  now(): number {
    return performance.timeOrigin + performance.now();
  }

  *sleep(ms: number): Task<void> {
    yield* this.flush();
    this.lifetime.leaveScope();
    yield { kind: "timer", ms };
  }

  /** Runs a task, but gives `undefined` if it is still waiting after `ms`. */
  within<T>(ms: number, task: Task<T>): Task<T | undefined> {
    return this.lifetime.within(ms, task);
  }

  /** Runs a task beside the process's own, for code that is written with promises. It ends when the process does. */
  thread<T>(task: Task<T>): Promise<T> {
    return this.lifetime.thread(task);
  }

  /** Sends one request, without following redirects. Throws `ENETDOWN` if the session has no network. */
  *fetch(request: Omit<NetworkRequest, "signal" | "command">): Task<Response> {
    const { network } = this.kernel;
    if (!network) throw new SystemError("ENETDOWN", "the network is disabled");
    yield* this.flush();
    yield* this.authorize({ kind: "request", method: request.method, url: request.url });
    this.lifetime.leaveScope();
    try {
      return yield* awaited(network({ ...request, command: this.name, signal: this.abortSignal }));
    } catch (error) {
      if (error instanceof Refused) this.recordDenial(error.denial);
      throw error;
    }
  }

  /** The host's advice about a command that was not found. */
  hint(name: string): string | undefined {
    return this.kernel.host?.hint?.(name);
  }
}

function ignoredAmong(dispositions: Map<number, Disposition> | undefined): Map<number, Disposition> | undefined {
  return dispositions?.size ? new Map([...dispositions].filter(([, action]) => action === "ignore")) : undefined;
}
