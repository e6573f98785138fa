import type { Kernel } from "./kernel.ts";
import type { Limits } from "./limits/limits.ts";
import { Descriptors } from "./processes/descriptors.ts";
import type { Process } from "./processes/process.ts";
import { Run } from "./run.ts";
import type { Task } from "./tasks/task.ts";

export interface OwnProcessOptions {
  readonly limits?: Limits;
  readonly env?: Map<string, string>;
}

/** Only a process can resolve a path. This gives the embedder's work one, in a run that has no gate. */
export async function inOwnProcess<T>(kernel: Kernel, work: (process: Process) => Task<T>): Promise<T> {
  const { run, process, result } = start(kernel, work, {});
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
  { env = new Map(), ...options }: OwnProcessOptions,
): { run: Run; process: Process; result(): T } {
  const run = new Run(kernel, options);
  const setup = { argv: ["nacre"], env, cwd: "/", umask: 0o022, descriptors: new Descriptors(), pid: 1 };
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
    throw outcome?.error ?? run.budget.stopped;
  };
  return { run, process, result };
}
