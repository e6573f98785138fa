import { EventEmitter } from "node:events";
import type { Readable } from "node:stream";
import { type Job, nodeVersion } from "../../job.ts";
import { ask, native, orThrow } from "../host.ts";
import { nextTick } from "../loop.ts";
import { toBytes } from "./buffer.ts";

let directory = "/";
let startedAt = 0;
let exiting = false;
let stdin: Readable | undefined;

/** Standard output and error are written at once, as Node's are to a file. */
class Output extends EventEmitter {
  readonly fd: number;
  readonly writable = true;

  constructor(descriptor: number) {
    super();
    this.fd = descriptor;
  }

  write(data: unknown, ...rest: unknown[]): boolean {
    const encoding = typeof rest[0] === "string" ? (rest[0] as BufferEncoding) : undefined;
    if (typeof data === "string" && !encoding) native.print(this.fd, data);
    else orThrow(ask("write", [this.fd], toBytes(data, encoding)), "write");
    const callback = rest.at(-1);
    if (typeof callback === "function") nextTick(() => callback());
    return true;
  }

  end(data?: unknown): void {
    if (data) this.write(data);
  }
}

function hrtime([seconds, nanoseconds]: [number, number] = [0, 0]): [number, number] {
  const elapsed = (Date.now() - startedAt) * 1e6 - seconds * 1e9 - nanoseconds;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

export function exit(status?: number): never {
  process.exitCode = status ?? process.exitCode;
  if (!exiting) {
    exiting = true;
    process.emit("exit", process.exitCode ?? 0);
  }
  native.exit(Number(process.exitCode ?? 0));
  // The worker unwinds the engine from inside this loop.
  for (;;);
}

export const process = Object.assign(new EventEmitter(), {
  title: "node",
  version: `v${nodeVersion}`,
  versions: { node: nodeVersion },
  platform: "linux",
  arch: "x64",
  execPath: "/usr/bin/node",
  execArgv: [] as string[],
  argv: [] as string[],
  env: {} as Record<string, string | undefined>,
  pid: 0,
  exitCode: undefined as number | undefined,
  stdout: new Output(1),
  stderr: new Output(2),
  exit,
  nextTick,
  cwd: (): string => directory,
  chdir(path: string): void {
    directory = orThrow(ask<string>("changeDirectory", [absolute(path)]), "chdir", path).value;
  },
  uptime: (): number => (Date.now() - startedAt) / 1000,
  hrtime: Object.assign(hrtime, { bigint: (): bigint => BigInt(Date.now() - startedAt) * 1_000_000n }),
  emitWarning: (warning: unknown): void => native.print(2, `Warning: ${warning}\n`),
});

Object.defineProperty(process, "stdin", {
  enumerable: true,
  get(): Readable {
    const streams: typeof import("./fs-streams.ts") = require("./fs-streams.ts");
    stdin ??= streams.createReadStream("", { fd: 0, autoClose: false });
    return stdin;
  },
});

export function startProcess(job: Job): void {
  directory = job.cwd;
  startedAt = Date.now();
  const origin = performance.now();
  const now = performance.now.bind(performance);
  Object.assign(globalThis, { performance: { timeOrigin: startedAt, now: (): number => now() - origin } });
  process.pid = job.pid;
  if ("code" in job.entry && job.entry.name === "[eval]") process.execArgv = [job.print ? "-p" : "-e", job.entry.code];
  process.argv = [process.execPath, ...job.args];
  process.env = new Proxy(Object.fromEntries(job.env), {
    set: (variables, name, value) => Reflect.set(variables, name, String(value)),
  });
}

/** Leaves `..` for the kernel, which knows where links lead. */
export function absolute(path: string): string {
  return path === "" || path.startsWith("/") ? path : `${directory}/${path}`;
}
