import type { Command } from "../processes/command.ts";

/** What the embedder's machine offers beyond files. */
export interface Host {
  /** Real programs or virtual tools. They take precedence over utilities of the same name. */
  readonly commands?: readonly Command[];
  /** The command that an executable file stands for, if the host runs such files itself. The path is absolute. */
  commandAt?(path: string): Command | undefined;
  readonly machine?: HostMachine | undefined;
  /** Advice to print after "command not found". */
  hint?(name: string): string | undefined;
}

/** A machine whose programs scripts find by their `PATH`, and whose jobs last as long as the shell. */
export interface HostMachine {
  /** What it has at a path where the shell has nothing. */
  typeAt(path: string): "directory" | "program" | undefined;
  /**
   * The command for an absolute path that leads to `target`: one of the machine's own programs, or else a binary among
   * the shell's files.
   */
  commandFor(path: string, target: string, isInstalled: boolean): Command;
  /** The real programs that are running, and all that they have started. */
  processes(): HostProcess[];
}

/** A process as `ps` and `kill` know it. */
export interface ProcessEntry {
  readonly pid: number;
  readonly parentPid: number;
  readonly name: string;
  readonly argv: readonly string[];
  signal(signal: number): void;
}

export interface HostProcess extends ProcessEntry {
  /** The id of the shell's process that stands for it, if a script started it. */
  readonly standIn?: number | undefined;
}

export interface NetworkRequest {
  readonly url: string;
  readonly method: string;
  readonly headers: readonly (readonly [string, string])[];
  readonly body?: Uint8Array;
  /** The name of the command that asks. */
  readonly command: string;
  readonly signal: AbortSignal;
}

/** Sends one request. It never follows a redirect, so that each hop passes through the gate. It may reject with `Refused`. */
export type Network = (request: NetworkRequest) => Promise<Response>;
