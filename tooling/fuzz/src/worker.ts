import { parentPort, workerData } from "node:worker_threads";
import { Coverage, type Marks } from "./coverage.ts";
import { Mutator } from "./mutator.ts";
import { Progress } from "./progress.ts";
import type { Assignment, Report } from "./supervisor.ts";
import type { Input } from "./target.ts";
import { targets } from "./targets/index.ts";

/** Reading the coverage costs as much as many executions, so it is read once for a batch. */
const batchSizes = { least: 32, most: 1024 };
const shrinkingAttempts = 600;

const { name, seed, kept, kinds, memory } = workerData as Assignment;
const report = (message: Report): void => parentPort!.postMessage(message);
const progress = new Progress(memory);
const coverage = new Coverage();
await coverage.start();
const target = await targets.get(name)!();
const corpus = [...target.seeds, ...kept];
const mutator = new Mutator(target, corpus, seed);

coverage.learn(await runAll(corpus));
for (let size = batchSizes.least; ; ) {
  const batch = Array.from({ length: size }, () => mutator.next());
  const news = await runAll(batch);
  if (news.size > 0) await keepOneOf(batch, news);
  size = news.size > 0 ? Math.max(size / 2, batchSizes.least) : Math.min(size * 2, batchSizes.most);
}

/** Finds an input that reaches new code, by halving the batch. */
async function keepOneOf(batch: readonly Input[], news: Marks): Promise<void> {
  let suspects = batch;
  while (suspects.length > 1) {
    const half = suspects.slice(0, suspects.length / 2);
    suspects = (await runAll(half)).size > 0 ? half : suspects.slice(half.length);
  }
  const own = await runAll(suspects);
  // Code that runs only once, as when a cache is filled, is reached by none of them again.
  coverage.learn(own.size > 0 ? own : news);
  if (own.size === 0) return;
  corpus.push(...suspects);
  report({ type: "kept", input: suspects[0]! });
}

async function runAll(inputs: readonly Input[]): Promise<Marks> {
  for (const input of inputs) {
    const kind = await faultOf(input);
    if (kind === undefined || kinds.has(kind)) continue;
    kinds.add(kind);
    report({ type: "finding", kind, input: await shrink(input, kind) });
  }
  return coverage.takeNews();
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
