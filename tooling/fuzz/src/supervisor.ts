import { Worker } from "node:worker_threads";
import { Progress } from "./progress.ts";
import type { Input } from "./target.ts";

/** What one input may take. The clock's cap is loose because a busy machine must not make findings. */
const caps = { processorSeconds: 3, clockSeconds: 120, mebibytes: 1024 };

export interface Finding {
  readonly kind: string;
  readonly input: Input;
}

export type Report = ({ readonly type: "finding" } & Finding) | { readonly type: "kept"; readonly input: Input };

export interface Assignment {
  readonly name: string;
  readonly seed: number;
  /** What earlier workers added to the corpus, and the kinds of finding that they reported. */
  readonly kept: Input[];
  readonly kinds: Set<string>;
  readonly memory: SharedArrayBuffer;
}

export interface Campaign {
  readonly name: string;
  readonly seed: number;
  /** Of processor time. */
  readonly seconds: number;
  readonly signal: AbortSignal;
  onFinding(finding: Finding): void;
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Fuzzes one target in a worker, and starts another whenever an input has brought that one down. */
export async function fuzz(campaign: Campaign): Promise<{ executions: number; seconds: number; kept: number }> {
  const start = processorSeconds();
  const isOver = (): boolean => campaign.signal.aborted || processorSeconds() - start > campaign.seconds;
  const kept: Input[] = [];
  const kinds = new Set<string>();
  let executions = 0;
  for (let seed = campaign.seed; !isOver(); seed += 1_000_003) {
    const progress = new Progress();
    const worker = new Worker(new URL("worker.js", import.meta.url), {
      workerData: { name: campaign.name, seed, kept, kinds, memory: progress.memory } satisfies Assignment,
      // The stack is as large as the main thread's.
      resourceLimits: { maxOldGenerationSizeMb: 2 * caps.mebibytes, stackSizeMb: 1.2 },
    });
    worker.on("message", (report: Report) => {
      if (report.type === "kept") kept.push(report.input);
      else {
        kinds.add(report.kind);
        campaign.onFinding(report);
      }
    });
    const kind = await watch(worker, progress, isOver);
    const { input } = progress;
    await worker.terminate();
    executions += progress.executions;
    if (kind === undefined) continue;
    if (progress.executions === 0) throw new Error(`${campaign.name} did not start: ${kind}`);
    campaign.onFinding({ kind, input });
  }
  return { executions, seconds: processorSeconds() - start, kept: kept.length };
}

/** Waits until the time is up, or tells what went wrong before that. */
function watch(worker: Worker, progress: Progress, isOver: () => boolean): Promise<string | undefined> {
  const { rss } = process.memoryUsage;
  const baseline = rss();
  const now = () => ({ executions: progress.executions, processor: processorSeconds(), clock: process.uptime() });
  let since = now();
  let timer: NodeJS.Timeout;
  return new Promise<string | undefined>((resolve) => {
    worker.on("error", (error) => resolve(`uncaught: ${error.stack}`));
    worker.on("exit", () => resolve("a promise that never settles"));
    timer = setInterval(() => {
      const { executions, processor, clock } = now();
      if (executions === 0 || executions !== since.executions) since = { executions, processor, clock };
      if (processor - since.processor > caps.processorSeconds) resolve("a stall");
      else if (clock - since.clock > caps.clockSeconds) resolve("a wait past the deadline");
      else if (rss() - baseline > caps.mebibytes * 2 ** 20) resolve("memory past the cap");
      else if (isOver()) resolve(undefined);
    }, 100);
  }).finally(() => clearInterval(timer));
}
