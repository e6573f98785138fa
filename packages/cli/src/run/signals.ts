import { constants } from "node:os";

const endingSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets the program save before it ends. A second signal of the same kind ends it at once. */
export function untilSignalled(names: readonly NodeJS.Signals[] = endingSignals): AbortSignal {
  const stop = new AbortController();
  for (const name of names) process.once(name, () => stop.abort(name));
  return stop.signal;
}

/** The status of a program that this signal ended. */
export function statusAfter({ reason }: AbortSignal): number {
  return 128 + constants.signals[reason as NodeJS.Signals];
}
