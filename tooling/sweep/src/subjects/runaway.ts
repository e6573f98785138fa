import { isDeepStrictEqual } from "node:util";
import { createShell, type RunResult } from "@x/shell";
import { measure, serveTrials } from "../meter.ts";

export interface Runaway {
  readonly id: string;
  readonly script: string;
  /** Each mark in the script stands for a text, so many times over. */
  readonly repeat?: Readonly<Record<string, readonly [text: string, count: number]>>;
}

const timeoutMs = 500;

function spellOut({ script, repeat = {} }: Runaway): string {
  return Object.entries(repeat).reduce(
    (text, [mark, [unit, count]]) => text.split(mark).join(unit.repeat(count)),
    script,
  );
}

function faultsOf({ stderr, exitCode, limit }: RunResult, { id }: Runaway): (string | false)[] {
  const callsUnknownName = id === "recursion/alias" || id === "names/variables";
  const missing = callsUnknownName
    ? /unsupported|not (supported|implemented)/
    : /unsupported|not (supported|implemented|found)/;
  return [
    missing.test(stderr) && "a command or feature is missing, so nothing was tried",
    limit !== undefined && exitCode !== 124 && exitCode !== 125 && `status ${exitCode} at the limit ${limit}`,
    limit !== undefined && !stderr.includes(limit) && `stderr does not name the limit ${limit}`,
  ];
}

serveTrials(async (trial: Runaway) => {
  const prototype = Object.getOwnPropertyDescriptors(Object.prototype);
  const shell = createShell({ limits: { timeoutMs } });
  const script = spellOut(trial);
  const faults: (string | false)[] = [];
  const measurement = await measure(async () => {
    const result = await shell.run(script);
    faults.push(...faultsOf(result, trial));
    return result;
  });
  faults.push(
    measurement.totalMs > 2 * timeoutMs && `took ${Math.round(measurement.totalMs)} ms`,
    (await shell.run("echo ok")).stdout !== "ok\n" && "the shell no longer answers",
    !isDeepStrictEqual(prototype, Object.getOwnPropertyDescriptors(Object.prototype)) && "Object.prototype changed",
  );
  shell.dispose();
  return { ...measurement, faults: faults.filter((fault) => fault !== false) };
});
