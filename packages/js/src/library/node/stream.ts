import stream from "node:stream";

/** The port leaves this out. */
function from(source: Iterable<unknown> | AsyncIterable<unknown>): stream.Readable {
  const items = (async function* () {
    yield* typeof source === "string" || source instanceof Uint8Array ? [source] : source;
  })();
  return new stream.Readable({
    objectMode: true,
    read() {
      items.next().then(
        ({ done, value }) => this.push(done ? null : value),
        (error) => this.destroy(error),
      );
    },
  });
}

/** Standard output is never ended, so a pipeline into it is done when the stage before is. */
function pipeline(...args: unknown[]): unknown {
  const sink = args.at(-2);
  if (sink !== process.stdout && sink !== process.stderr) return Reflect.apply(portPipeline, stream, args);
  const last = new stream.Writable({ write: (chunk, _, done) => (sink as stream.Writable).write(chunk, done) });
  return Reflect.apply(portPipeline, stream, args.with(-2, last));
}

const portPipeline = stream.pipeline;

function promised(operation: unknown): (...args: unknown[]) => Promise<void> {
  return (...args) =>
    new Promise((resolve, reject) => {
      Reflect.apply(operation as () => void, stream, [...args, (error?: Error) => (error ? reject(error) : resolve())]);
    });
}

Object.assign(stream.Readable, { from });

export const streams = Object.assign(stream, {
  pipeline,
  promises: { pipeline: promised(pipeline), finished: promised(stream.finished) },
});
