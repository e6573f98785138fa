import type { Kernel } from "./kernel.ts";
import { Descriptors } from "./processes/descriptors.ts";
import type { Process, ProcessSetup } from "./processes/process.ts";
import { Run, type RunSetup } from "./run.ts";
import type { Task } from "./tasks/task.ts";

export interface OwnProcessOptions extends RunSetup, Partial<Pick<ProcessSetup, "env" | "cwd" | "umask">> {}

/** Gives a task of the embedder a process, with no descriptors, in a run of its own. For files alone, see `Files.asOwner`. */
export async function inOwnProcess<T>(
  kernel: Kernel,
  work: (process: Process) => Task<T>,
  options: OwnProcessOptions = {},
): Promise<T> {
  const { run, process, result } = start(kernel, work, options);
  await run.wait(process);
  return result();
}

/** `inOwnProcess`, blocking the caller's thread. */
export function inOwnProcessSync<T>(
  kernel: Kernel,
  work: (process: Process) => Task<T>,
  options: OwnProcessOptions = {},
): T {
  const { run, process, result } = start(kernel, work, options);
  run.waitSync(process);
  return result();
}

function start<T>(
  kernel: Kernel,
  work: (process: Process) => Task<T>,
  { env = new Map(), cwd = "/", umask = 0o022, ...options }: OwnProcessOptions,
): { run: Run; process: Process; result(): T } {
  const run = new Run(kernel, options);
  const setup = { argv: ["nacre"], env, cwd, umask, descriptors: new Descriptors() };
  let outcome: { readonly value: T } | { readonly error: unknown } | undefined;
  const process = run.start(setup, function* (started) {
    try {
      outcome = { value: yield* work(started) };
    } catch (error) {
      outcome = { error };
    }
    return 0;
  });
  const result = (): T => {
    if (outcome && "value" in outcome) return outcome.value;
    throw run.budget.stopped ?? outcome?.error;
  };
  return { run, process, result };
}
