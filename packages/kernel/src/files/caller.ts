import { Kernel } from "../kernel.ts";
import { Budget } from "../limits/budget.ts";
import { defaultLimits, type Limits } from "../limits/limits.ts";
import type { CommandTable } from "../processes/command.ts";
import type { Process } from "../processes/process.ts";
import type { Stream } from "../streams/stream.ts";
import { done, type Task } from "../tasks/task.ts";
import type { FileSystem } from "./file-system.ts";

/** Whoever makes a system call on a path. */
export type Caller = Process | Owner;

const noCommands: CommandTable = new Map();
const unlimited: Limits = {
  ...defaultLimits,
  timeoutMs: Infinity,
  maxMemoryBytes: Infinity,
  maxFileSystemBytes: Infinity,
  maxFileSystemEntries: Infinity,
};

/** The embedder, who has no process. It sees only what the filesystem holds, and no gate, mode or limit binds it. */
export class Owner {
  /** Its own, so that no script learns of a directory that only the owner may search. */
  readonly kernel: Kernel;
  readonly budget = new Budget(unlimited);
  readonly umask = 0o022;
  cwd: string;

  constructor(fileSystem: FileSystem, cwd: string) {
    this.kernel = new Kernel({ fileSystem, commands: noCommands });
    this.cwd = cwd;
  }

  authorize(): Task<void> {
    return done;
  }

  adopt(stream: Stream): Stream {
    return stream;
  }

  hold(): void {}
}
