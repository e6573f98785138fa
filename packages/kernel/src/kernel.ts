import type { Host, Network } from "./effects/host.ts";
import type { FileSystem, Stat, Usage } from "./files/file-system.ts";
import { isWithin } from "./files/paths.ts";
import type { Budget } from "./limits/budget.ts";
import type { Cache } from "./limits/cache.ts";
import { Stop } from "./limits/stop.ts";
import { type CommandTable, commandTable } from "./processes/command.ts";
import type { Process } from "./processes/process.ts";
import { Pipe } from "./streams/pipe.ts";
import { Fiber, type FiberOwner } from "./tasks/fiber.ts";
import { Scheduler } from "./tasks/scheduler.ts";
import { done, type Task } from "./tasks/task.ts";

export interface User {
  readonly name: string;
  readonly home: string;
  /** Shown by `$UID`, `$GROUPS` and `/proc/self/status` in place of `userId`, which still owns the files. */
  readonly shownIds?: { readonly user: number; readonly group: number } | undefined;
}

export interface KernelOptions {
  readonly fileSystem: FileSystem;
  readonly commands: CommandTable;
  readonly user?: User;
  readonly host?: Host;
  readonly network?: Network;
}

const maxKnownDirectories = 4096;

const ignore = (): void => {};
const nobody: FiberOwner = {
  raise: ignore,
  report: ignore,
  cannotAwait: ignore,
  waits: ignore,
  returned: ignore,
  threw: ignore,
};

/** One session's machine: a filesystem, a table of commands, and the processes that run on them. */
export class Kernel {
  readonly fileSystem: FileSystem;
  readonly commands: CommandTable;
  readonly user: User;
  readonly host: Host | undefined;
  /** @internal */
  readonly network: Network | undefined;
  /** @internal */
  readonly scheduler = new Scheduler();
  /**
   * Oldest first. A `Set` would keep its discarded tables in a chain, and with them every ended process, until the
   * next full garbage collection.
   * @internal
   */
  readonly processes: Process[] = [];
  /** @internal */
  readonly caches = new Map<object, Cache>();
  readonly #namedPipes = new Map<string, Pipe>();
  /** What the embedder put in the filesystem does not count against a script. */
  #initialUsage: Usage | undefined;
  #lastPid = 99;
  #knownDirectories = new Set<string>();
  #knownDuring = 0;

  constructor({ fileSystem, commands, user = { name: "user", home: "/home/user" }, host, network }: KernelOptions) {
    this.fileSystem = fileSystem;
    this.commands = host?.commands ? commandTable([...commands.values(), ...host.commands]) : commands;
    this.user = user;
    this.host = host;
    this.network = network;
    this.#initialUsage = fileSystem.usage?.();
  }

  /**
   * Paths that were found to be searchable directories with no link in them. Only the host can change that behind the
   * kernel's back, so they are trusted until the filesystem says so or, if it cannot, until the host next gets to run.
   * @internal
   */
  get knownDirectories(): Set<string> {
    if (this.#knownDuring !== this.#epoch()) this.forgetDirectories();
    return this.#knownDirectories;
  }

  /**
   * Call it after a directory is removed or renamed, or its mode is changed.
   * @internal
   */
  forgetDirectories(): void {
    this.#knownDirectories = new Set();
    this.#knownDuring = this.#epoch();
  }

  #epoch(): number {
    if (this.#knownDirectories.size > maxKnownDirectories) return Number.NaN;
    return this.fileSystem.layoutVersion ?? (this.scheduler.draining ? this.scheduler.stretch : Number.NaN);
  }

  /** A kernel with the same commands, user and host, and no processes. It has this one's network unless given another. */
  derive(fileSystem: FileSystem, network = this.network): Kernel {
    const kernel = new Kernel({ fileSystem, commands: this.commands, user: this.user, host: this.host, network });
    // Neither a fork nor a roll back renews what scripts may add to the filesystem.
    kernel.#initialUsage = this.#initialUsage;
    return kernel;
  }

  /** Whether any process is running. */
  get busy(): boolean {
    return this.processes.length > 0;
  }

  /** How many trees of processes are running. Between runs, those are the jobs. */
  get jobs(): number {
    const running = new Set(this.processes.map(({ pid }) => pid));
    return this.processes.filter(({ parentPid }) => !running.has(parentPid)).length;
  }

  nextPid(): number {
    return ++this.#lastPid;
  }

  /** Ends every process. */
  dispose(): void {
    for (const { budget } of this.processes) budget.stop(new Stop(130, "the shell was disposed"));
    this.caches.clear();
  }

  /** @internal */
  shrinkCaches(bytes: number): void {
    let room = bytes;
    for (const cache of this.caches.values()) room -= cache.shrink(room);
  }

  /** Lets a last piece of clean-up run with nobody waiting for it. */
  finish(task: Task<void>): void {
    if (task !== done) new Fiber(this.scheduler, nobody, task);
  }

  /** @internal */
  namedPipe({ device, inode }: Stat): Pipe {
    for (const [key, pipe] of this.#namedPipes) if (pipe.readers + pipe.writers === 0) this.#namedPipes.delete(key);
    const pipe = this.#namedPipes.get(`${device}:${inode}`) ?? new Pipe();
    this.#namedPipes.set(`${device}:${inode}`, pipe);
    return pipe;
  }

  /**
   * Checks that the filesystem may grow.
   * @internal
   */
  reserve(budget: Budget, bytes: number, entries: number): void {
    const initial = this.#initialUsage;
    const usage = this.fileSystem.usage?.();
    if (!usage || !initial) return;
    if (bytes > 0) budget.require("maxFileSystemBytes", usage.bytes - initial.bytes + bytes);
    if (entries > 0) budget.require("maxFileSystemEntries", usage.entries - initial.entries + entries);
  }

  /**
   * The budget that pays for a stream that `opener` opened.
   * @internal
   */
  payer(opener: Process): Budget {
    return (opener.status === undefined ? opener : (this.processes.at(-1) ?? opener)).budget;
  }

  /**
   * A working directory moves with the directory.
   * @internal
   */
  followRename(from: string, to: string): void {
    for (const process of this.processes)
      if (isWithin(process.cwd, from)) process.cwd = to + process.cwd.slice(from.length);
  }
}
