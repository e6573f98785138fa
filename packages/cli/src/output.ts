import { fstatSync, writeSync } from "node:fs";
import type { Writable } from "node:stream";
import { type Data, encode } from "@x/kernel";
import { causeOf, Failure } from "./failure.ts";
import type { Launch } from "./launch.ts";

/** Nobody reads the output any more. The program ends in silence, as SIGPIPE would end it. */
export class ClosedPipe extends Failure {
  constructor() {
    super("the output was closed", 141);
  }
}

const ignore = (): void => {};

/** Writes, and returns a promise only if the host could not take it all at once. It rejects with a `Failure`. */
export function write(stream: Writable, data: Data): Promise<void> | undefined {
  // A failure reaches the callback too, and an event with no listener would end Node with a stack trace.
  if (stream.listenerCount("error") === 0) stream.on("error", ignore);
  let settle: (error?: Error | null) => void = ignore;
  stream.write(data, (error) => settle(error));
  if (stream.writableLength === 0 && stream.writable) return undefined;
  return new Promise((resolve, reject) => {
    settle = (error) => (error ? reject(toFailure(stream.errored ?? error)) : resolve());
  });
}

/** Says something on stderr. If nobody reads that, there is nobody to tell. */
export function tell(launch: Launch, message: string): Promise<void> | undefined {
  return directWriter(launch, "stderr")(encode(`nacre: ${message}\n`))?.catch(ignore);
}

/** Like `write`, but by the descriptor for as long as that takes everything at once. */
export function directWriter(
  launch: Launch,
  name: "stdout" | "stderr",
): (bytes: Uint8Array) => Promise<void> | undefined {
  let descriptor = launch.descriptors?.[name];
  return (bytes) => {
    let written = 0;
    try {
      while (descriptor !== undefined && written < bytes.length) written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const failure = error as NodeJS.ErrnoException;
      if (failure.code !== "EAGAIN") return Promise.reject(toFailure(failure));
      descriptor = undefined;
    }
    return written < bytes.length ? write(launch.streams[name], bytes.subarray(written)) : undefined;
  };
}

/** It looks at the descriptor first, since Node takes some milliseconds to make a stream. */
export function isTerminal({ streams, descriptors }: Launch, name: "stdout" | "stderr"): boolean {
  if (descriptors && !fstatSync(descriptors[name]).isCharacterDevice()) return false;
  return "isTTY" in streams[name] && streams[name].isTTY === true;
}

function toFailure(error: NodeJS.ErrnoException): Failure {
  return error.code === "EPIPE" ? new ClosedPipe() : new Failure(`write error: ${causeOf(error)}`, 1);
}
