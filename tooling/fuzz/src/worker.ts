import { parentPort, workerData } from "node:worker_threads";
import { Coverage } from "./coverage.ts";
import { Mutator } from "./mutator.ts";
import { Progress } from "./progress.ts";
import type { Assignment, Report } from "./supervisor.ts";
import type { Input } from "./target.ts";
import { targets } from "./targets/index.ts";

/** Reading the coverage costs as much as many executions, so it is read once for a batch. */
const batchSize = 256;
const shrinkingAttempts = 600;

const { name, seed, kept, kinds, memory } = workerData as Assignment;
const report = (message: Report): void => parentPort!.postMessage(message);
const progress = new Progress(memory);
const coverage = new Coverage();
await coverage.start();
const target = await targets.get(name)!();
const corpus = [...target.seeds, ...kept];
const mutator = new Mutator(target, corpus, seed);

await runAll(corpus);
coverage.learn(await coverage.takeNews());
for (;;) await sift(Array.from({ length: batchSize }, () => mutator.next()));

/** Keeps the inputs that reach new code, which it finds by running ever smaller parts of the batch again. */
async function sift(batch: readonly Input[]): Promise<void> {
  await runAll(batch);
  const news = await coverage.takeNews();
  if (news.size === 0) return;
  if (batch.length === 1) {
    corpus.push(batch[0]!);
    report({ type: "kept", input: batch[0]! });
  } else {
    await sift(batch.slice(0, batch.length / 2));
    await sift(batch.slice(batch.length / 2));
  }
  coverage.learn(news);
}

async function runAll(inputs: readonly Input[]): Promise<void> {
  for (const input of inputs) {
    const kind = await faultOf(input);
    if (kind === undefined || kinds.has(kind)) continue;
    kinds.add(kind);
    report({ type: "finding", kind, input: await shrink(input, kind) });
  }
}

/** Numbers are left out of the description, so that one fault is reported once. */
async function faultOf(input: Input): Promise<string | undefined> {
  progress.begin(input);
  try {
    await target.run(input);
    return undefined;
  } catch (error) {
    const text = error instanceof Error ? String(error) : JSON.stringify(error);
    return text.replace(/\b\d+/g, "N").slice(0, 200);
  }
}

async function shrink(input: Input, kind: string): Promise<Input> {
  let smallest = input;
  let attempts = shrinkingAttempts;
  for (let size = input.length >> 1; size > 0; size = Math.floor(size * 0.7)) {
    for (let at = 0; at < smallest.length && attempts-- > 0; ) {
      const smaller = smallest.slice(0, at) + smallest.slice(at + size);
      if ((await faultOf(smaller)) === kind) smallest = smaller;
      else at += size;
    }
  }
  return smallest;
}
