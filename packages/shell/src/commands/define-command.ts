import { awaited, type Command, Killed, type Process, Stop, type Task } from "@x/kernel";
import type { CommandBody, CommandContext, CommandResult } from "./context.ts";
import { execOf, fetchOf, filesOf } from "./effects.ts";
import { inputOf, OrderedOutput } from "./streams.ts";

export interface CommandDetails {
  /** One line, for lists of commands. */
  readonly summary?: string;
}

/** Makes a command of an ordinary function. What the function throws is reported on stderr, with status 1. */
export function defineCommand(name: string, body: CommandBody, { summary }: CommandDetails = {}): Command {
  if (typeof name !== "string" || typeof body !== "function") {
    throw new TypeError("defineCommand: expected a name and a function");
  }
  return { name, summary, run: (process) => runBody(process, body) };
}

function* runBody(process: Process, body: CommandBody): Task<number> {
  const output = new OrderedOutput(process);
  let status: number;
  try {
    status = conclude((yield* awaited(body(contextOf(process, output)))) as CommandResult, output);
  } catch (error) {
    if (error instanceof Stop || error instanceof Killed) throw error;
    void output.stderr.write(`${process.name}: ${error instanceof Error ? error.message : String(error)}\n`);
    status = 1;
  }
  const failure = yield* output.drain();
  if (!failure || status !== 0) return status;
  yield* process.stderr.write(`${process.name}: write error: ${failure.message}\n`);
  return 1;
}

function conclude(result: CommandResult, output: OrderedOutput): number {
  const { stdout, stderr, exitCode = 0 } = typeof result === "object" ? (result ?? {}) : { exitCode: result };
  if (!Number.isInteger(exitCode)) {
    throw new TypeError("the command must return an exit status, { stdout, stderr, exitCode } or nothing");
  }
  if (stdout !== undefined) void output.stdout.write(stdout);
  if (stderr !== undefined) void output.stderr.write(stderr);
  return exitCode;
}

function contextOf(process: Process, { stdout, stderr }: OrderedOutput): CommandContext {
  return {
    args: process.argv.slice(1),
    env: Object.setPrototypeOf(Object.fromEntries(process.env), null),
    cwd: process.cwd,
    stdin: inputOf(process),
    stdout,
    stderr,
    files: filesOf(process),
    signal: process.abortSignal,
    exec: execOf(process),
    fetch: fetchOf(process),
  };
}
