import { spawn } from "node:child_process";
import { closeSync, constants, openSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { awaited, decode, type Process, signals, type Task } from "@x/kernel";
import { nameOnly } from "../../disk/pinned-root.ts";
import { toHostPath } from "../files/scratch.ts";
import { failureToStart } from "../obstacle.ts";
import { Plumbing } from "./plumbing.ts";
import { ProcessTree } from "./process-tree.ts";

export interface Launch {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly cwd: string;
  /** The first spare descriptor gives it `options`, the second takes its report, and the rest are open on `pinned`. */
  readonly bubblewrap?: { readonly options: Uint8Array; readonly pinned: readonly string[] };
}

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

/** Starts a program in a sandbox of its own, or in none. */
export function startTree({ argv, env, cwd, bubblewrap }: Launch, stdio: Stdio, umask: number): Child {
  const pins: number[] = [];
  try {
    for (const path of bubblewrap?.pinned ?? []) {
      pins.push(openSync(toHostPath(path), nameOnly | constants.O_NOFOLLOW));
      if (decode(readlinkSync(`/proc/self/fd/${pins.at(-1)}`, "buffer")) !== path) throw new Error("a file has moved");
    }
    // A session of its own also takes the terminal away, into which a program could otherwise type.
    const child = spawn("/bin/sh", ["-c", `umask ${umask.toString(8)}; exec "$@"`, "nacre", ...argv], {
      env,
      cwd,
      detached: true,
      stdio: bubblewrap ? [...stdio, "pipe", "pipe", ...pins] : stdio,
    }).on("error", () => {});
    if (child.pid === undefined) throw new Error("the host could not start a process");
    const [options, report] = child.stdio.slice(stdio.length) as (Socket | undefined)[];
    const tree = new ProcessTree(child, report);
    if (bubblewrap)
      options!
        .on("error", () => {})
        .unref()
        .end(bubblewrap.options)
        .resume();
    return tree;
  } catch (error) {
    throw failureToStart(error);
  } finally {
    for (const descriptor of pins) closeSync(descriptor);
  }
}
