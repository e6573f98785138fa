import { type Command, createShell, defineCommand, type Shell, type ShellOptions } from "@x/shell";
import { Channel, type Port } from "../channel/channel.ts";
import { toPull } from "../channel/streams.ts";
import { type WireOptions, type WireShell, type WireTool, withBytes } from "../protocol.ts";
import { StoredSession } from "../storage.ts";
import type { Reconfiguration } from "../types.ts";
import { HostedShell } from "./hosted-shell.ts";
import { TraceRelay } from "./trace-relay.ts";

/** Adds to the page's options what cannot cross threads. It is called again for each `reconfigure`. */
export type Configure = (options: ShellOptions) => ShellOptions | Promise<ShellOptions>;

/** Answers `createWorkerShell`. Call it in a worker's script, before any `await`. */
export function serveShell(configure: Configure = (options) => options): void {
  new Channel(globalThis as Port, (options) => open(options as WireOptions, configure));
}

async function open(given: WireOptions, configure: Configure): Promise<WireShell> {
  const { tools, storage, onStorageError, trace: wireTrace, ...options } = given;
  const trace = wireTrace && new TraceRelay(wireTrace);
  const commands = Object.entries(tools).map(([name, tool]) => toCommand(name, tool));
  const remake = async (changed: Reconfiguration): Promise<Shell> =>
    createShell(await configure({ ...options, ...changed, commands, trace: trace?.options }));
  const shell = await remake({});
  const save = storage === undefined ? undefined : await resume(shell, new StoredSession(storage), onStorageError);
  return new HostedShell(shell, { trace, remake, save }).toWire();
}

/** Restores what was saved, and gives the function that saves. */
async function resume(
  shell: Shell,
  session: StoredSession,
  onError: WireOptions["onStorageError"],
): Promise<(shell: Shell) => Promise<void>> {
  const saved = await session.load();
  if (saved) await shell.restore(saved);
  let saving = Promise.resolve();
  return (current) => {
    saving = saving.then(async () => session.save(await current.snapshot())).catch((error) => void onError(error));
    return saving;
  };
}

function toCommand(name: string, tool: WireTool): Command {
  return defineCommand(name, ({ fetch: _, stdin, exec, ...context }) =>
    tool([name, ...context.args], {
      ...context,
      stdin: { text: stdin.text, bytes: stdin.bytes, pull: toPull(stdin) },
      exec: async (argv, options) => withBytes(await exec(argv, options)),
    }),
  );
}
