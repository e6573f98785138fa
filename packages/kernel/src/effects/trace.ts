import type { CommandEffect, Denial, EnvEffect, FileEffect, RequestEffect } from "./gate.ts";

/** A command that has ended. */
export interface CommandTrace extends Pick<CommandEffect, "kind" | "argv" | "origin"> {
  readonly line: number | undefined;
  readonly status: number;
  /** What it read and wrote itself, not counting its children. */
  readonly bytes: { readonly stdin: number; readonly stdout: number; readonly stderr: number };
  readonly durationMs: number;
}

export type TraceEvent = { readonly pid: number } & (
  | CommandTrace
  | FileEffect
  | RequestEffect
  | EnvEffect
  | { readonly kind: "denial"; readonly denial: Denial }
  | { readonly kind: "error"; readonly message: string }
);

export type Tracer = (event: TraceEvent) => void;
