import type { RunOptions, RunResult } from "@x/shell";
import { type FlagValues, toggle } from "../flags/declare.ts";
import type { Launch } from "../launch.ts";
import { directWriter, write } from "../output.ts";

export const reportFlags = {
  json: toggle(["--json"], 'print {"stdout","stderr","exitCode"} at the end, instead of the output as it comes'),
};

/** How a run's output reaches the user. */
export interface Report {
  readonly options: Pick<RunOptions, "capture" | "onStdout" | "onStderr">;
  /** `more` adds fields to the JSON. */
  finish(result: RunResult, more: object): Promise<void> | undefined;
}

export function chooseReport({ json }: FlagValues<typeof reportFlags>, launch: Launch): Report {
  if (json) {
    return {
      options: {},
      finish: ({ stdout, stderr, exitCode }, more) =>
        write(launch.streams.stdout, `${JSON.stringify({ stdout, stderr, exitCode, ...more })}\n`),
    };
  }
  const [stdout, stderr] = [directWriter(launch, "stdout"), directWriter(launch, "stderr")];
  return {
    options: {
      capture: false,
      onStdout: (_text, bytes) => stdout(bytes),
      onStderr: (_text, bytes) => stderr(bytes),
    },
    finish: () => undefined,
  };
}
