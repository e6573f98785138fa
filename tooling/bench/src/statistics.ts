export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function median(values: readonly number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1] ?? Number.NaN;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

/** Milliseconds. */
export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The median time of each action. They take turns, so that a change in the machine's load falls on all alike. */
export async function timeInTurns(rounds: number, actions: readonly (() => unknown)[]): Promise<number[]> {
  const times = actions.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, action] of actions.entries()) times[index]!.push(await timed(action));
  return times.map(median);
}

/** Bytes in use once garbage is gone. The second collection waits for the first one's buffers to be freed. */
export function liveBytes(): number {
  if (!globalThis.gc) throw new Error("measuring memory needs node --expose-gc");
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
