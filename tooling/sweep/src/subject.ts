import { setImmediate as nextTurn } from "node:timers/promises";
import { createShell, defaultLimits, type Limits } from "@x/shell";
import type { Probe } from "./probes.ts";
import { fill } from "./shapes.ts";

export interface Trial extends Probe {
  readonly shape: string;
  /** The share of the default limits that the trial runs under. The value shrinks with them. */
  readonly scale: number;
  /** The processor time after which the script is interrupted. */
  readonly seconds: number;
}

export interface Measurement {
  /** The most processor time that passed between two turns of the event loop. */
  readonly stallMs: number;
  readonly totalMs: number;
  /** The peak of this process so far. */
  readonly mebibytes: number;
  readonly status: number;
  readonly stderr: string;
}

const scaledLimits = [
  "maxStringSize",
  "maxArgumentSize",
  "maxHereDocumentSize",
  "maxArrayElements",
  "maxMemoryBytes",
  "maxScriptSize",
  "maxTokens",
] as const;

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The collector's threads add to processor time and other programs to the clock's, so the smaller is the truer. */
function startStopwatch(): () => number {
  const [processor, clock] = [processorMs(), performance.now()];
  return () => Math.min(processorMs() - processor, performance.now() - clock);
}

async function prepare({ shape, scale, setup, script }: Trial) {
  const limits: Partial<Limits> = Object.fromEntries(
    scaledLimits.map((name) => [name, Math.floor(defaultLimits[name] * scale)]),
  );
  const nearly = (limit: number): Buffer => fill(shape, Math.floor((limit * scale * 15) / 16));
  const files = { "/work/f": nearly(defaultLimits.maxStringSize), "/work/g": nearly(defaultLimits.maxArgumentSize) };
  const shell = createShell({ files, cwd: "/work", limits });
  if (/\bx\b/.test(setup + script)) await shell.run("x=$(<f)");
  await shell.run(`a=$(<g); ${setup}`);
  return shell;
}

async function measure(trial: Trial): Promise<Measurement> {
  const shell = await prepare(trial);
  const total = startStopwatch();
  let sinceTurn = startStopwatch();
  let stallMs = 0;
  const noteTurn = (): void => {
    stallMs = Math.max(stallMs, sinceTurn());
    sinceTurn = startStopwatch();
  };
  const timer = setInterval(noteTurn, 1);
  const interrupt = ({ elapsedMs }: { elapsedMs: number }): boolean =>
    elapsedMs > 1000 * trial.seconds && (total() > 1000 * trial.seconds || total() < elapsedMs / 10);
  const { exitCode, stderr } = await shell.run(`{ ${trial.script}\n} >/dev/null`, { interrupt });
  noteTurn();
  clearInterval(timer);
  const mebibytes = process.resourceUsage().maxRSS / 1024;
  return { stallMs, totalMs: total(), mebibytes, status: exitCode, stderr: stderr.slice(0, 400) };
}

setInterval(() => process.send!("alive"), 500).unref();
process.on("message", async (trial: Trial) => {
  const measurement = await measure(trial);
  await nextTurn();
  gc!();
  process.send!(measurement);
});
