import { awaited, type Process, signals, type Task } from "@x/kernel";
import { Plumbing } from "./plumbing.ts";

/** A real program that has been started. */
export interface Child {
  /** The exit status, as a shell gives it. */
  readonly exited: Promise<number>;
  /** Whether the sandbox got as far as starting the program. */
  readonly started: boolean;
  /** Whether what it starts may run on after it. */
  readonly leavesChildren: boolean;
  /** With `isForTree`, it is meant for all that the program has started too, as one to a process group is. */
  signal(signal: number, isForTree: boolean): void;
  kill(): void;
}

export type Stdio = Plumbing["stdio"];

export interface Ending {
  readonly status: number;
  /** `false` if the sandbox could not be made. */
  readonly started: boolean;
  readonly metReadOnly: boolean;
}

const forwarded = (["HUP", "INT", "QUIT", "USR1", "USR2", "ALRM", "TERM", "STOP", "CONT", "WINCH"] as const).map(
  (name) => signals[name],
);

/** Runs a program on a process's streams, and gives it the process's signals. It does not outlive the task. */
export function* supervise(process: Process, start: (stdio: Stdio, areUsual: boolean) => Child): Task<Ending> {
  const plumbing = new Plumbing(process);
  const dispositions = new Map(process.dispositions);
  let tree: Child | undefined;
  try {
    yield* plumbing.open();
    tree = start(plumbing.stdio, plumbing.isUsual);
    // The program is to meet a broken pipe itself, and may catch a signal; either way its writes must still be taken in.
    process.dispositions.set(signals.PIPE, "ignore");
    for (const signal of forwarded)
      if (!dispositions.has(signal)) process.dispositions.set(signal, (isForTree) => tree?.signal(signal, isForTree));
    plumbing.start();
    const status = yield* awaited(tree.exited);
    yield* plumbing.finish(tree.leavesChildren);
    if (plumbing.failure) yield* process.stderr.write(`${process.name}: write error: ${plumbing.failure.message}\n`);
    const started = tree.started || status > 128;
    return { status: started ? status || Number(!!plumbing.failure) : 126, started, metReadOnly: plumbing.metReadOnly };
  } finally {
    tree?.kill();
    plumbing.close();
    for (const signal of [signals.PIPE, ...forwarded])
      if (!dispositions.has(signal)) process.dispositions.delete(signal);
  }
}
