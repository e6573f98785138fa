import type { Command } from "../processes/command.ts";

/** What the embedder's machine offers beyond files. */
export interface Host {
  /** Real programs or virtual tools. They take precedence over utilities of the same name. */
  readonly commands?: readonly Command[];
  /** The command that an executable file stands for, if the host runs such files itself. The path is absolute. */
  commandAt?(path: string): Command | undefined;
  /** Advice to print after "command not found". */
  hint?(name: string): string | undefined;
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
