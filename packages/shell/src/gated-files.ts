import { awaited, Descriptors, Run } from "@x/kernel";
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
  const run = new Run(kernel, { limits, gate: permit, trace: ring?.record });
  const setup = {
    argv: ["nacre"],
    env: new Map(),
    cwd,
    umask: session.umask,
    descriptors: new Descriptors(),
    pid: kernel.nextPid(),
  };
  let outcome: PromiseSettledResult<T> | undefined;
  const process = run.start(setup, function* (started) {
    [outcome] = yield* awaited(Promise.allSettled([(async () => work(filesOf(started), execOf(started)))()]));
    return 0;
  });
  const abort = (): void => void run.budget.stop(aborted);
  signal?.addEventListener("abort", abort);
  await run.wait(process).finally(() => signal?.removeEventListener("abort", abort));
  if (outcome?.status === "fulfilled") return outcome.value;
  throw toError(run.budget.stopped ?? outcome?.reason, "withFiles");
}
