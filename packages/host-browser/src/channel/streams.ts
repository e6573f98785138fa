/** An async iterable in a form that can cross: each call gives the next item, and `undefined` is the end. */
export type Pull<T> = () => Promise<T | undefined>;

export function toPull<T>(iterable: AsyncIterable<T>): Pull<T> {
  let iterator: AsyncIterator<T> | undefined;
  return async () => {
    iterator ??= iterable[Symbol.asyncIterator]();
    const { done, value } = await iterator.next();
    return done ? undefined : value;
  };
}

export async function* fromPull<T>(pull: Pull<T>): AsyncGenerator<T> {
  for (let item = await pull(); item !== undefined; item = await pull()) yield item;
}
