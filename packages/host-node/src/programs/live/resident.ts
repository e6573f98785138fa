import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { hasRawBytes, signalName } from "@x/kernel";
import { awaitEnd, childrenOf, readProc, send, statusOf } from "../child/process-tree.ts";
import type { Child, Stdio } from "../child/supervise.ts";
import { failureToStart, Obstacle } from "../obstacle.ts";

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

const ownUmask = Number.parseInt(/^Umask:\s*(\d+)/m.exec(readProc("self/status"))?.[1] ?? "", 8);

/** A program in a live sandbox. Our child is the `nsenter` that waits for it, and leads its process group. */
export class Resident implements Child {
  readonly exited: Promise<number>;
  readonly started = true;
  readonly leavesChildren = true;
  readonly #leader: number;
  #hasExited = false;

  constructor(errand: Errand, stdio: Stdio) {
    const { argv, env } = spell(errand);
    try {
      // A session of its own also takes the terminal away, into which a program could otherwise type.
      const child = spawn(argv[0]!, argv.slice(1), { env, cwd: "/", detached: true, stdio }).on("error", () => {});
      if (child.pid === undefined) throw new Error("the host could not start a process");
      this.#leader = child.pid;
      this.exited = statusOf(child).finally(() => (this.#hasExited = true));
      child.unref();
    } catch (error) {
      throw failureToStart(error);
    }
  }

  /** The program's id on the host, once it has started. */
  get pid(): number | undefined {
    return this.#hasExited ? undefined : childrenOf(this.#leader)[0];
  }

  /** A program that has not started yet has no handler, so the whole group gets it. */
  signal(signal: number): void {
    if (!this.#hasExited) send(this.pid ?? -this.#leader, `SIG${signalName(signal)}`);
  }

  /** Ends it with all that it has started. What it left running when it ended by itself stays. */
  kill(): void {
    if (this.#hasExited) return;
    const { pid } = this;
    for (const descendant of descendantsOf(this.#leader)) send(descendant, "SIGKILL");
    // If its parent went first, it would be left for the host's first process to reap.
    if (pid) awaitEnd(this.#leader);
    send(-this.#leader, "SIGKILL");
  }
}

/** Parents first. Any thread may have started one. */
export function descendantsOf(root: number): number[] {
  const found = [root];
  for (const pid of found) {
    try {
      for (const thread of readdirSync(`/proc/${pid}/task`)) found.push(...childrenOf(pid, thread));
    } catch {
      // It has just ended.
    }
  }
  return found.slice(1);
}

/**
 * The variables travel under other names, so that they neither show in `ps` nor act on `nsenter`, which is not yet
 * confined. `env -S` puts them back, and expands each without splitting it.
 */
function spell({ entrance, argv, env, cwd, umask, ignored }: Errand): { argv: string[]; env: Record<string, string> } {
  const settings = [...env].map(([name, value]) => `${name}=${value}`);
  if (argv.some(hasRawBytes)) throw new Obstacle("an argument is not valid UTF-8, which Node cannot pass on");
  if ([cwd, ...settings].some(hasRawBytes))
    throw new Obstacle("a variable or the directory is not valid UTF-8, which Node cannot pass on");
  if (settings.some((setting) => setting.includes("\0"))) throw new Obstacle("a variable holds a NUL");
  const shell = (script: string): string[] => ["/bin/sh", "-c", `${script}exec "$@"`, "nacre"];
  return {
    argv: [
      ...entrance,
      ...(umask === ownUmask ? [] : shell(`umask ${umask.toString(8)}; `)),
      ...["/usr/bin/env", ...ignored.map((signal) => `--ignore-signal=${signal}`), "-C", cwd],
      ...["-S", ["-i", "--", ...settings.map((_, index) => `\${V${index}}`)].join(" ")],
      // `env` would take such a path for one more variable.
      ...(argv[0]!.includes("=") ? shell("") : []),
      ...argv,
    ],
    env: Object.fromEntries(settings.map((setting, index) => [`V${index}`, setting])),
  };
}
