/** One run of `work` at a time. Calls that come meanwhile share one further run. */
export function coalesce(work: () => Promise<unknown>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const start = async (): Promise<void> => {
    waiting = undefined;
    await work();
  };
  return () => {
    waiting ??= last.then(start, start);
    last = waiting;
    return waiting;
  };
}
