import { createPipe, type Process, type Stream, type Task } from "@x/kernel";

/** A child process, and this end of the pipe from or to it. */
export interface Piped {
  readonly child: Process;
  readonly stream: Stream;
}

/** `launch` starts the child with these descriptors, to which it may add. */
export function* startPiped(
  process: Process,
  direction: "from" | "to",
  launch: (descriptors: Map<number, Stream>) => Task<Process>,
): Task<Piped> {
  const { reader, writer } = createPipe();
  const stream = process.adopt(direction === "from" ? reader : writer);
  const lent = process.adopt(direction === "from" ? writer : reader);
  try {
    return { stream, child: yield* launch(new Map([[direction === "from" ? 1 : 0, lent]])) };
  } finally {
    yield* lent.close();
  }
}

/** C's `popen`. */
export function startShell(process: Process, direction: "from" | "to", command: string): Task<Piped> {
  return startPiped(process, direction, (descriptors) =>
    process.spawn(["sh", "-c", command], { file: "/bin/sh", descriptors }),
  );
}

/** C's `pclose`, which gives the child's status. */
export function* finishPiped(process: Process, { child, stream }: Piped): Task<number> {
  yield* stream.close();
  return yield* process.wait(child);
}
