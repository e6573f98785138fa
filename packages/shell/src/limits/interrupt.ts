/** How far a run has come. */
export interface Progress {
  readonly steps: number;
  readonly elapsedMs: number;
}

/** Asked regularly during a run. `true`, or a reason, stops it with the status 130. */
export type Interrupt = (progress: Progress) => boolean | string | undefined;

/** Steps are counted exactly, but looked at only every thousand or so. */
export function interruptAfterSteps(count: number): Interrupt {
  return ({ steps }) => steps > count && `more than ${count} steps`;
}

/** Counts from the start of each run. */
export function interruptAfterMs(ms: number): Interrupt {
  return ({ elapsedMs }) => elapsedMs > ms && `more than ${ms} ms`;
}

/** One moment for all runs. A number is milliseconds since the epoch. */
export function interruptAt(deadline: Date | number): Interrupt {
  return () => Date.now() >= Number(deadline) && "the deadline has passed";
}

export function interruptOnAny(...interrupts: readonly (Interrupt | undefined)[]): Interrupt {
  return (progress) => {
    for (const interrupt of interrupts) {
      const reason = interrupt?.(progress);
      if (reason) return reason;
    }
    return false;
  };
}
