import {
  awaited,
  Killed,
  loadCommand,
  type Command as NativeCommand,
  type LazyCommand as NativeLazy,
  type Process,
  readAll,
  Stop,
  SystemError,
  type Task,
} from "@x/kernel";
import { dataOf, stdoutKind } from "../bytes.ts";
import { Call, type Setting } from "./call.ts";
import type { Command, CustomCommand } from "./types.ts";

export function toNativeCommand(command: CustomCommand, setting: Setting): NativeCommand | NativeLazy {
  if ("run" in command) return command;
  const { name } = command;
  if ("execute" in command) return { name, run: (process) => runCustom(process, command, setting) };
  let loading: Promise<NativeCommand> | undefined;
  const load = async (): Promise<NativeCommand> => loadCommand(toNativeCommand(await command.load(), setting));
  return {
    name,
    load() {
      loading ??= load().catch((error: unknown) => {
        loading = undefined;
        throw new SystemError("EIO", messageOf(error));
      });
      return loading;
    },
  };
}

function* runCustom(process: Process, command: Command, setting: Setting): Task<number> {
  const input = process.descriptors.get(0)?.readable ? yield* readAll(process, process.stdin) : new Uint8Array();
  const call = new Call(process, input, setting);
  let status: number;
  try {
    const result = yield* awaited(command.execute(process.argv.slice(1), call.context));
    const { stdout = "", stderr = "", exitCode } = result ?? {};
    if (typeof stdout !== "string" || typeof stderr !== "string" || !Number.isInteger(exitCode))
      throw new TypeError("the command must return { stdout, stderr, exitCode }");
    yield* process.stdout.write(dataOf(stdout, stdoutKind(result)));
    if (stderr) yield* process.stderr.write(stderr);
    status = exitCode;
  } catch (error) {
    if (error instanceof Stop || error instanceof Killed) throw error;
    yield* process.stderr.write(`${process.name}: ${messageOf(error)}\n`);
    status = 1;
  }
  // Input had to be read in advance. A command that took no look at it must not starve a `while read` loop around it.
  if (input.length > 0 && !call.tookInput) process.stdin.unread(input);
  if (yield* awaited(call.cleanUp())) return status;
  yield* process.stderr.write(`${process.name}: a clean-up failed\n`);
  return 126;
}

function messageOf(error: unknown): string {
  return error instanceof Error || error instanceof SystemError ? error.message : String(error);
}
