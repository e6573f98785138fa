import type { Data } from "@x/kernel";
import type { CommandInput, CommandResult, ExecResult, Plan, RunResult, TraceEvent, TraceOptions } from "@x/shell";
import type { Pull } from "./channel/streams.ts";
import type { VirtualToolContext, WorkerRunOptions, WorkerShell, WorkerShellOptions } from "./types.ts";

export interface WireToolContext extends Omit<VirtualToolContext, "stdin"> {
  readonly stdin: Pick<CommandInput, "text" | "bytes"> & { readonly pull: Pull<Uint8Array> };
}

export type WireTool = (argv: readonly string[], context: WireToolContext) => Promise<CommandResult>;

export interface WireTrace extends Omit<TraceOptions, "onEvent"> {
  readonly onEvents?: (events: readonly TraceEvent[]) => unknown;
}

export interface WireOptions extends Omit<WorkerShellOptions, "tools" | "trace"> {
  readonly tools: Readonly<Record<string, WireTool>>;
  readonly trace: WireTrace | undefined;
  readonly onStorageError: (error: Error) => unknown;
}

export interface WireRunOptions extends Omit<WorkerRunOptions, "stdin"> {
  readonly stdin?: Data | { readonly pull: Pull<Data>; readonly isTTY: boolean };
}

/** A shell as it crosses the channel: plain data and functions. */
export interface WireShell extends Omit<WorkerShell, "run" | "plan" | "fork" | "checkpoint" | "rollBack"> {
  run(script: string, options: WireRunOptions): Promise<RunResult>;
  plan(script: string, options: WireRunOptions): Promise<Plan>;
  fork(): Promise<WireShell>;
  /** Gives the function that rolls back. */
  checkpoint(): Promise<() => Promise<void>>;
}

/** A clone would lose the bytes, which are getters. */
export function withBytes<T extends ExecResult>(outcome: T): T {
  return { ...outcome, stdoutBytes: outcome.stdoutBytes, stderrBytes: outcome.stderrBytes };
}
