import { type ChildProcess, spawn } from "node:child_process";
import { readlinkSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { childrenOf, fieldsOf, statusOf } from "../child/processes.ts";
import type { Stdio } from "../child/supervise.ts";

export interface CommandLine {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** A command of the host that has been started. */
export interface Started {
  /** It leads a session, which also takes away the terminal, into which a program could otherwise type. */
  readonly leader: number;
  /** The command's own id, once it has one. */
  pid(): number | undefined;
  readonly exited: Promise<number>;
  /** Call it if the command has ended by itself. */
  release(): void;
}

const maxIdle = 4;
/** Node reports a longer command's `E2BIG` better than `sh` would. */
const maxScriptLength = 30_000;

/**
 * Starts commands on the host. Node would copy its whole address space for each, which takes 3 ms when it is small and
 * grows with it, so a few idle shells do the forking. That halves what a short program costs.
 */
export class Launchers {
  readonly #idle: Launcher[] = [];
  readonly #leftovers: () => readonly number[];
  readonly #descriptors = sharedDescriptors();

  /** What a command leaves running stays in its process group, so no later command may share that. */
  constructor(leftovers: () => readonly number[]) {
    this.#leftovers = leftovers;
  }

  /** `areUsual` tells that the streams are just one input and two outputs. They must stay open until it has ended. */
  start(command: CommandLine, stdio: Stdio, areUsual: boolean): Started {
    const script = areUsual && this.#descriptors && scriptFor(command, stdio, this.#descriptors);
    if (!script || script.length > maxScriptLength) return startAlone(command, stdio);
    let launcher = this.#idle.pop() ?? new Launcher();
    while (!launcher.isAlive) launcher = this.#idle.pop() ?? new Launcher();
    const before = this.#leftovers();
    return {
      leader: launcher.pid,
      pid: () => childrenOf(launcher.pid)[0],
      exited: launcher.run(script),
      release: () => {
        const isAlone = this.#leftovers().every((pid) => before.includes(pid));
        if (isAlone && this.#idle.length < maxIdle) this.#idle.push(launcher);
        else launcher.close();
      },
    };
  }

  close(): void {
    for (const launcher of this.#idle.splice(0)) launcher.close();
  }
}

/** A shell that runs one command at a time, and ends with its input. */
class Launcher {
  readonly pid: number;
  readonly #child = startLeader({ argv: ["/bin/sh", "-s"], env: {} }, ["pipe", "pipe", "ignore"]);
  #report: (status: number) => void = () => {};

  constructor() {
    this.pid = this.#child.pid!;
    const [input, output] = [this.#child.stdin as Socket, this.#child.stdout as Socket];
    input.on("error", () => {}).unref();
    output.on("data", (line) => this.#report(Number(line))).unref();
    void statusOf(this.#child).then((status) => this.#report(status));
  }

  get isAlive(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  run(script: string): Promise<number> {
    this.#child.stdin!.write(`(${script}); echo $?\n`);
    return new Promise((resolve) => (this.#report = resolve));
  }

  close(): void {
    this.#child.stdin!.end();
  }
}

/** Where a child finds our descriptors. It may not look if Node has changed its user, or has capabilities. */
function sharedDescriptors(): string | undefined {
  const [user, directory] = [process.getuid!(), `/proc/${readlinkSync("/proc/self")}/fd`];
  const mayLook = user === 0 || (statSync(directory).uid === user && /^0+$/.test(fieldsOf("self")("CapPrm")));
  return mayLook ? directory : undefined;
}

function scriptFor({ argv, env }: CommandLine, stdio: Stdio, descriptors: string): string {
  const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  const [input, output, errors] = stdio.map((end) => (end === "ignore" ? "/dev/null" : `${descriptors}/${end}`));
  const exports = Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}; `);
  return `${exports.join("")}exec ${argv.map(quote).join(" ")} <${input} >>${output} 2>>${errors}`;
}

function startAlone(command: CommandLine, stdio: Stdio): Started {
  const child = startLeader(command, stdio);
  return { leader: child.pid!, pid: () => child.pid, exited: statusOf(child), release: () => {} };
}

function startLeader({ argv, env }: CommandLine, stdio: (Stdio[number] | "pipe")[]): ChildProcess {
  const child = spawn(argv[0]!, argv.slice(1), { env, cwd: "/", detached: true, stdio }).on("error", () => {});
  if (child.pid === undefined) throw new Error("the host could not start a process");
  child.unref();
  return child;
}
