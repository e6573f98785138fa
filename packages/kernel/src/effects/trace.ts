import type { Denial, FileEffect, RequestEffect } from "./gate.ts";

export type TraceEvent = { readonly pid: number } & (
  | { readonly kind: "command"; readonly argv: readonly string[]; readonly status: number; readonly durationMs: number }
  | FileEffect
  | RequestEffect
  | { readonly kind: "denial"; readonly denial: Denial }
);

export type Tracer = (event: TraceEvent) => void;
