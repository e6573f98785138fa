import { type Command, createShell, defineCommand, type Shell, type ShellOptions } from "@x/shell";
import { Channel, type Port } from "../channel/channel.ts";
import { toPull } from "../channel/streams.ts";
import { type WireOptions, type WireShell, type WireTool, withBytes } from "../protocol.ts";
import type { Reconfiguration } from "../types.ts";
import { HostedShell } from "./hosted-shell.ts";
import { Keeper } from "./keeper.ts";
import { TraceRelay } from "./trace-relay.ts";

/** Adds to the page's options what cannot cross threads. It is called again for each `reconfigure`. */
export type Configure = (options: ShellOptions) => ShellOptions | Promise<ShellOptions>;

/** Answers `createWorkerShell`. Call it in a worker's script, before any `await`. */
export function serveShell(configure: Configure = (options) => options): void {
  new Channel(globalThis as Port, (options) => open(options as WireOptions, configure));
}

async function open(given: WireOptions, configure: Configure): Promise<WireShell> {
  const { tools, storage, onStorageError, onStatus, onOutsideChange, trace: wireTrace, ...options } = given;
  const trace = wireTrace && new TraceRelay(wireTrace);
  const commands = Object.entries(tools).map(([name, tool]) => toCommand(name, tool));
  const remake = async (changed: Reconfiguration): Promise<Shell> =>
    createShell(await configure({ ...options, ...changed, commands, trace: trace?.options }));
  const shell = await remake({});
  const isKept = storage !== undefined || onStatus !== undefined || onOutsideChange !== undefined;
  const keeper = isKept ? new Keeper({ storage, onStorageError, onStatus, onOutsideChange }) : undefined;
  const hosted = new HostedShell(shell, { trace, remake, keeper });
  await keeper?.start((work) => hosted.alone(work));
  return hosted.toWire();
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
