import { signalName } from "@x/kernel";
import { withUmask } from "../child/helper.ts";
import { blockWhile, childrenOf, descendantsOf, fieldsOf, send } from "../child/processes.ts";
import type { Child } from "../child/supervise.ts";
import { failureToStart, Obstacle, requireUtf8 } from "../obstacle.ts";
import type { CommandLine, Started } from "./launcher.ts";

export interface Errand {
  /** The words that lead into the sandbox. */
  readonly entrance: readonly string[];
  readonly argv: readonly string[];
  readonly env: ReadonlyMap<string, string>;
  readonly cwd: string;
  readonly umask: number;
  /** The signals that it starts out ignoring, as after `nohup`. */
  readonly ignored: readonly number[];
}

const wakingMs = 250;
const ownUmask = Number.parseInt(fieldsOf("self")("Umask"), 8);

/** A program in a live sandbox. What is started on the host is the `nsenter` that waits for it. */
export class Resident implements Child {
  readonly exited: Promise<number>;
  readonly started = true;
  readonly leavesChildren = true;
  readonly #waiter: Started;
  #hasEnded = false;

  constructor(errand: Errand, start: (command: CommandLine) => Started) {
    const command = spell(errand);
    try {
      this.#waiter = start(command);
    } catch (error) {
      throw failureToStart(error);
    }
    const watch = setInterval(() => this.#wakeWaiter(), wakingMs).unref();
    this.exited = this.#waiter.exited.finally(() => {
      clearInterval(watch);
      if (!this.#hasEnded) this.#waiter.release();
      this.#hasEnded = true;
    });
  }

  /** The program's id on the host, once it has started. */
  get pid(): number | undefined {
    const waiter = this.#hasEnded ? undefined : this.#waiter.pid();
    return waiter && childrenOf(waiter)[0];
  }

  /** A program that has not started yet has no handler, so the whole group gets it. */
  signal(signal: number, isForTree: boolean): void {
    if (this.#hasEnded) return;
    const { pid } = this;
    const targets = pid ? [pid, ...(isForTree ? this.#groupBeside(pid) : [])] : [-this.#waiter.leader];
    for (const target of targets) send(target, `SIG${signalName(signal)}`);
  }

  /** Ends it with all that it has started. What it left running when it ended by itself stays. */
  kill(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    const waiter = this.#waiter.pid();
    const descendants = waiter ? descendantsOf(waiter) : [];
    for (const descendant of descendants) send(descendant, "SIGKILL");
    // If a parent went first, its child would be left for the host's first process to reap.
    if (descendants.length > 0) blockWhile(() => childrenOf(this.#waiter.leader).length > 0);
    send(-this.#waiter.leader, "SIGKILL");
  }

  /** The rest of the program's process group, less the host's processes, which must live to tell how it ends. */
  #groupBeside(pid: number): number[] {
    const groups = [this.#waiter.leader, pid];
    return descendantsOf(pid).filter((other) => groups.includes(Number.parseInt(fieldsOf(other)("NSpgid"), 10)));
  }

  /** `nsenter` stops itself when its child stops, and does not hear when that goes on or is killed. */
  #wakeWaiter(): void {
    const waiter = this.#hasEnded ? undefined : this.#waiter.pid();
    if (waiter && isStopped(waiter) && !childrenOf(waiter).some(isStopped))
      for (const pid of [this.#waiter.leader, waiter]) send(pid, "SIGCONT");
  }
}

function isStopped(pid: number): boolean {
  return /^T/i.test(fieldsOf(pid)("State"));
}

/**
 * The variables travel under other names, so that they neither show in `ps` nor act on `nsenter`, which is not yet
 * confined. `env -S` puts them back, and expands each without splitting it.
 */
function spell({ entrance, argv, env, cwd, umask, ignored }: Errand): CommandLine {
  const settings = [...env].map(([name, value]) => `${name}=${value}`);
  requireUtf8("an argument", argv);
  requireUtf8("a variable or the directory", [cwd, ...settings]);
  if ([...settings, ...argv].some((word) => word.includes("\0")))
    throw new Obstacle("a variable or an argument holds a NUL");
  return {
    argv: [
      ...entrance,
      ...(umask === ownUmask ? [] : withUmask(umask)),
      ...["/usr/bin/env", ...ignored.map((signal) => `--ignore-signal=${signal}`), "-C", cwd],
      ...["-S", ["-i", "--", ...settings.map((_, index) => `\${V${index}}`)].join(" ")],
      // `env` would take such a path for one more variable.
      ...(argv[0]!.includes("=") ? withUmask(umask) : []),
      ...argv,
    ],
    env: Object.fromEntries(settings.map((setting, index) => [`V${index}`, setting])),
  };
}
