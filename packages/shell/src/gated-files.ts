import { awaited, inOwnProcess, type Process, type Task } from "@x/kernel";
import type { CommandContext, CommandFiles } from "./commands/context.ts";
import { execOf, filesOf } from "./commands/effects.ts";
import { toError } from "./errors.ts";
import { aborted, type Machine } from "./invocation.ts";
import { TraceRing } from "./trace/trace-ring.ts";

/** `exec` runs one command, apart from the session's directory, variables and functions. */
export type FilesWork<T> = (files: CommandFiles, exec: CommandContext["exec"]) => Promise<T>;

/** Gives `work` the files of a process of its own, which is governed as a script's is. */
export async function withGatedFiles<T>(
  { kernel, session, limits, permit, trace }: Machine,
  cwd: string,
  work: FilesWork<T>,
  signal: AbortSignal | undefined,
): Promise<T> {
  signal?.throwIfAborted();
  const ring = trace?.onEvent && new TraceRing(trace.redactor, trace.onEvent, 0);
  function* perform(process: Process): Task<T> {
    if (signal?.aborted) throw aborted;
    signal?.addEventListener("abort", () => process.budget.stop(aborted), { signal: process.abortSignal });
    return yield* awaited(work(filesOf(process), execOf(process)));
  }
  const setup = { limits, gate: permit, trace: ring?.record, cwd, umask: session.umask };
  return inOwnProcess(kernel, perform, setup).catch((error) => Promise.reject(toError(error, "withFiles")));
}
