import { GitFailure } from "@x/git/plumbing";
import {
  attempt,
  commandTable,
  Descriptors,
  decode,
  defaultLimits,
  type FileSystem,
  Kernel,
  type Process,
  Run,
  SystemError,
  type Task,
} from "@x/kernel";
import { readWhole } from "@x/review/content";

const limits = { ...defaultLimits, timeoutMs: 60_000, maxSteps: Number.MAX_SAFE_INTEGER };

/** git's code works through a process. This one is the workspace's own, so no gate stands before it. */
export function inspect<T>(fileSystem: FileSystem, work: (process: Process) => Task<T>, env = new Map()): T {
  const run = new Run(new Kernel({ fileSystem, commands: commandTable([]) }), { limits });
  const setup = { argv: ["nacre"], env, cwd: "/", umask: 0o022, descriptors: new Descriptors() };
  let outcome: { readonly value: T } | { readonly error: unknown } | undefined;
  const process = run.start(setup, function* (inspector) {
    try {
      outcome = { value: yield* work(inspector) };
    } catch (error) {
      outcome = { error };
    }
    return 0;
  });
  run.waitSync(process);
  if (outcome && "value" in outcome) return outcome.value;
  throw outcome?.error ?? run.budget.stopped;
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

export function* readBytes(fileSystem: FileSystem, path: string): Task<Uint8Array | undefined> {
  const bytes = yield* attempt(readWhole(fileSystem, path));
  return bytes instanceof SystemError ? undefined : bytes;
}

export function* readText(fileSystem: FileSystem, path: string): Task<string | undefined> {
  const bytes = yield* readBytes(fileSystem, path);
  return bytes && decode(bytes);
}
