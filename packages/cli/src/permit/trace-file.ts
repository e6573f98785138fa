import { openSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { TraceOptions } from "@x/shell";
import { causeOf, Failure } from "../failure.ts";
import { type FlagValues, text } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";

export const traceFlags = {
  trace: text(["--trace"], "FILE", "write each command, file operation, request and denial to FILE, as JSON Lines"),
};

/** Each event is written as it happens, so that the trace is whole however the program ends. */
export function openTrace({ trace }: FlagValues<typeof traceFlags>, { cwd }: Launch): TraceOptions | undefined {
  if (trace === undefined) return undefined;
  const guarded = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new Failure(`--trace ${trace}: ${causeOf(error)}`);
    }
  };
  const file = guarded(() => openSync(resolve(cwd, trace), "w", 0o600));
  return { capacity: 0, onEvent: (event) => guarded(() => writeFileSync(file, `${JSON.stringify(event)}\n`)) };
}
