import { setImmediate as nextTurn } from "node:timers/promises";
import type { RunResult } from "@x/shell";

export interface Measurement {
  /** The most processor time that passed between two turns of the event loop. */
  readonly stallMs: number;
  readonly totalMs: number;
  /** The peak of this process so far. */
  readonly mebibytes: number;
  readonly status: number;
  readonly stderr: string;
  /** What else the subject found wrong. */
  readonly faults?: readonly string[];
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The collector's threads add to processor time and other programs to the clock's, so the smaller is the truer. */
function startStopwatch(): () => number {
  const [processor, clock] = [processorMs(), performance.now()];
  return () => Math.min(processorMs() - processor, performance.now() - clock);
}

/** `run` is given the time that it has used so far. */
export async function measure(run: (usedMs: () => number) => Promise<RunResult>): Promise<Measurement> {
  const total = startStopwatch();
  let sinceTurn = startStopwatch();
  let stallMs = 0;
  const noteTurn = (): void => {
    stallMs = Math.max(stallMs, sinceTurn());
    sinceTurn = startStopwatch();
  };
  const timer = setInterval(noteTurn, 1);
  const { exitCode, stderr } = await run(total);
  noteTurn();
  clearInterval(timer);
  const mebibytes = process.resourceUsage().maxRSS / 1024;
  return { stallMs, totalMs: total(), mebibytes, status: exitCode, stderr: stderr.slice(0, 400) };
}

/** Makes this process the subject of a `Supervisor`. */
export function serveTrials<Trial>(run: (trial: Trial) => Promise<Measurement>): void {
  setInterval(() => process.send!("alive"), 500).unref();
  process.on("message", async (trial: Trial) => {
    const measurement = await run(trial);
    await nextTurn();
    gc!();
    process.send!(measurement);
  });
}
