import {
  attempt,
  awaited,
  type Command,
  concatBytes,
  type Data,
  done,
  type Environment,
  type LazyCommand,
  loadCommand,
  type Process,
  Sink,
  signals,
  streamOf,
  type Task,
  toBytes,
} from "@x/kernel";
import { toOutput, toText } from "../bytes.ts";
import type { ExecResult } from "./types.ts";

export interface ChildRun {
  readonly args: readonly string[];
  readonly stdin: Data;
  readonly env?: Environment;
  readonly cwd?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

const aborted: ExecResult = { stdout: "", stderr: "bash: execution aborted\n", exitCode: 124 };

/** Runs a command that need not be in the shell's table, and collects its output. Its effects pass the gate. */
export function* runChild(
  process: Process,
  entry: Command | LazyCommand,
  { args, stdin, env, cwd, signal }: ChildRun,
): Task<ExecResult> {
  const command = yield* awaited(loadCommand(entry));
  if (signal?.aborted) return { ...aborted };
  const [stdout, stderr]: [Uint8Array[], Uint8Array[]] = [[], []];
  let size = 0;
  const into = (chunks: Uint8Array[]): Sink =>
    new Sink((data) => {
      const bytes = toBytes(data);
      size += bytes.length;
      process.budget.require("maxOutputBytes", size);
      chunks.push(bytes);
      return done;
    });
  const outputs = [into(stdout), into(stderr)];
  const streams = [streamOf(stdin), ...outputs];
  const child = process.fork(
    function* (forked) {
      const failure = cwd === undefined ? undefined : yield* attempt(forked.files.changeDirectory(cwd));
      if (!failure) return yield* command.run(forked);
      yield* forked.stderr.write(`${command.name}: ${cwd}: ${failure.message}\n`);
      return 1;
    },
    { argv: [command.name, ...args], env, descriptors: new Map(streams.entries()) },
  );
  const kill = (): void => child.signalTree(signals.KILL);
  signal?.addEventListener("abort", kill);
  try {
    for (const stream of streams) yield* stream.close();
    const exitCode = yield* process.wait(child);
    if (signal?.aborted) return { ...aborted };
    for (const output of outputs) while (!output.closed) yield output.ended;
    return { ...toOutput(concatBytes(stdout)), stderr: toText(concatBytes(stderr)), exitCode };
  } finally {
    signal?.removeEventListener("abort", kill);
  }
}
