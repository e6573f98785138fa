import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { signalName } from "@x/kernel";
import { killAtOurEnd } from "../child/helper.ts";
import { awaitEnd, childrenOf, send, statusOf } from "../child/processes.ts";

/** A child that leads a session of its own, and all that it starts. */
export class ProcessTree {
  /** The exit status, as a shell gives it. */
  readonly exited: Promise<number>;
  readonly leavesChildren = false;
  readonly #pid: number;
  readonly #reports: boolean;
  readonly #dismissWatcher: () => void;
  /** What bubblewrap has said: the id of the sandbox's first process, and later the program's status. */
  #report = "";
  #killed = false;

  constructor(child: ChildProcess, report: Socket | undefined) {
    this.#pid = child.pid!;
    this.#reports = report !== undefined;
    child.unref();
    report?.on("data", (chunk) => (this.#report += chunk)).unref();
    // Bubblewrap sees to this too, but not while it starts.
    this.#dismissWatcher = killAtOurEnd(this.#pid);
    const reported = report && new Promise((resolve) => report.on("error", resolve).on("close", resolve));
    this.exited = statusOf(child).then(async (status) => {
      send(-this.#pid, "SIGKILL");
      await reported;
      this.#awaitNamespace();
      this.#killed = true;
      return status;
    });
  }

  /** Whether bubblewrap got as far as starting the program. */
  get started(): boolean {
    return !this.#reports || this.#report.includes('"exit-code"');
  }

  /** Signals the program. One that has not started yet has no handler, so the whole tree gets it. */
  signal(signal: number): void {
    if (this.#killed) return;
    const first = this.#first();
    send((first && childrenOf(first)[0]) || -this.#pid, `SIG${signalName(signal)}`);
  }

  /** Returns when nothing in the sandbox runs any more. */
  kill(): void {
    if (!this.#killed) {
      send(-this.#pid, "SIGKILL");
      this.#awaitNamespace();
    }
    this.#killed = true;
    this.#dismissWatcher();
  }

  #first(): number | undefined {
    return Number(/"child-pid": *(\d+)/.exec(this.#report)?.[1]) || undefined;
  }

  /** The first process of a PID namespace takes all the others with it, and is the last to go. */
  #awaitNamespace(): void {
    const first = this.#first();
    if (first) awaitEnd(first);
  }
}
