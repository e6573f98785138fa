import { GitFailure, openRepositoryAt, type Repository } from "@x/git/internal";
import {
  attempt,
  commandTable,
  decode,
  defaultLimits,
  type FileSystem,
  inOwnProcessSync,
  Kernel,
  type Process,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { readWhole } from "@x/review/content";

const limits = { ...defaultLimits, timeoutMs: 60_000, maxSteps: Number.MAX_SAFE_INTEGER };

/** git's code works through a process. This one is the workspace's own, so no gate stands before it. */
export function inspect<T>(fileSystem: FileSystem, work: (process: Process) => Task<T>, env = new Map()): T {
  return inOwnProcessSync(new Kernel({ fileSystem, commands: commandTable([]) }), work, { limits, env });
}

/** What a question to a repository gives, or `undefined` if something in it is missing or malformed. */
export function* ifSound<T>(task: Task<T>): Task<T | undefined> {
  try {
    return yield* task;
  } catch (error) {
    if (error instanceof GitFailure || error instanceof SystemError) return undefined;
    throw error;
  }
}

export function* succeeds(task: Task<void>): Task<boolean> {
  const run = function* (): Task<true> {
    yield* task;
    return true;
  };
  return (yield* ifSound(run())) ?? false;
}

/** Its objects and references, with no regard to a work tree. */
export function openGitDirectory(process: Process, path: string): Repository {
  return openRepositoryAt(process, { root: parentOf(path), prefix: "", gitDirectory: path, commonDirectory: path });
}

export function* readBytes(fileSystem: FileSystem, path: string): Task<Uint8Array | undefined> {
  const bytes = yield* attempt(readWhole(fileSystem, path));
  return bytes instanceof SystemError ? undefined : bytes;
}

export function* readText(fileSystem: FileSystem, path: string): Task<string | undefined> {
  const bytes = yield* readBytes(fileSystem, path);
  return bytes && decode(bytes);
}
