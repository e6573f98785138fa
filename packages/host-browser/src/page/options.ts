import type { Policy, TraceEvent } from "@x/shell";
import { fromPull, toPull } from "../channel/streams.ts";
import type { WireOptions, WireRunOptions, WireTool, WireTrace } from "../protocol.ts";
import type { Reconfiguration, VirtualTool, WorkerRunOptions, WorkerShellOptions } from "../types.ts";

const threadBound = ["fs", "commands", "host", "transforms", "interrupt"];

export function toWireOptions(options: WorkerShellOptions): WireOptions {
  const { tools = {}, trace, storage, onStorageError = (error) => reportError(error) } = options;
  for (const name of threadBound) refuseIfGiven(options, name, "options");
  refuseIfGiven(options.network, "fetch", "options.network");
  refusePredicates(options.permit);
  if (storage !== undefined && typeof storage !== "string") throw new TypeError("options.storage: expected a name");
  const wireTools = Object.entries(tools).map(([name, tool]) => [name, toWireTool(name, tool)]);
  return { ...options, tools: Object.fromEntries(wireTools), trace: toWireTrace(trace), onStorageError };
}

export function toWireRunOptions({ stdin, ...options }: WorkerRunOptions = {}): WireRunOptions {
  refuseIfGiven(options, "interrupt", "options");
  const streamed = typeof stdin === "object" && Symbol.asyncIterator in stdin;
  return { ...options, stdin: streamed ? { pull: toPull(stdin), isTTY: "isTTY" in stdin && !!stdin.isTTY } : stdin };
}

export function checkReconfiguration(options: Reconfiguration): Reconfiguration {
  const stray = Object.keys(options).find((name) => name !== "permit" && name !== "limits");
  if (stray !== undefined) throw new TypeError(`reconfigure: options.${stray}: only permit and limits can change`);
  refusePredicates(options.permit);
  return options;
}

/** A rule needs its answer at once, and would take the promise from another thread for a yes. */
function refusePredicates(permit: Policy | undefined): void {
  const visit = (value: unknown, path: string): void => {
    if (typeof value === "function") throw cannotCross(path);
    if (typeof value !== "object" || value === null) return;
    for (const [name, child] of Object.entries(value)) visit(child, `${path}.${name}`);
  };
  visit({ ...permit, prompter: undefined }, "permit");
}

function refuseIfGiven(owner: object | undefined, name: string, path: string): void {
  if (owner && Reflect.get(owner, name) !== undefined) throw cannotCross(`${path}.${name}`);
}

function cannotCross(path: string): TypeError {
  return new TypeError(`${path} cannot cross to a worker; give it to serveShell there`);
}

function toWireTool(name: string, tool: VirtualTool): WireTool {
  if (typeof tool !== "function") throw new TypeError(`options.tools.${name}: expected a function`);
  return async (argv, { stdin: { pull, ...whole }, ...context }) =>
    tool(argv, { ...context, stdin: { ...whole, [Symbol.asyncIterator]: () => fromPull(pull) } });
}

function toWireTrace(trace: WorkerShellOptions["trace"]): WireTrace | undefined {
  if (!trace) return undefined;
  if (trace === true) return {};
  const { onEvent, ...settings } = typeof trace === "function" ? { onEvent: trace } : trace;
  if (!onEvent) return settings;
  const onEvents = (events: readonly TraceEvent[]): void => {
    try {
      for (const event of events) onEvent(event);
    } catch (error) {
      reportError(error);
    }
  };
  return { ...settings, onEvents };
}
