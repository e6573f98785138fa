import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { Obstacle } from "../obstacle.ts";
import { runHelper, startWaiter } from "./helper.ts";

/** Descriptors of the host on one pipe. Only ours are non-blocking. */
export interface PipeEnds {
  readonly theirs: number;
  readonly reader: number;
  /** Only on a pipe that the program reads. */
  readonly writer: number | undefined;
}

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const holdPipe =
  'hold() { exec 5<&0 <&3 >&4; read -r pid _ </proc/self/stat; echo "$pid"; read -r _; }; exec 3<&0 4>&1';

/**
 * Makes real pipes. What Node calls pipes are sockets, on which a program cannot open `/dev/stdout`, and from which
 * nobody can take back the input that it has left unread.
 */
export async function openPipes(directions: readonly ("in" | "out")[]): Promise<PipeEnds[]> {
  const { paths, release } = await (process.platform === "linux" ? borrowPipes : namePipes)(directions.length);
  try {
    if (paths.length < directions.length) throw new Obstacle("the host could not make pipes for it");
    return paths.map((path, index) => {
      const reader = openSync(path, O_RDONLY | O_NONBLOCK);
      if (directions[index] === "out") return { reader, writer: undefined, theirs: openSync(path, O_WRONLY) };
      return { reader, writer: openSync(path, O_WRONLY | O_NONBLOCK), theirs: openSync(path, O_RDONLY) };
    });
  } finally {
    release();
  }
}

/** Pipes that no program has had. To make one batch takes a process, so each is twice the last, up to `maxBatch`. */
const spare: number[] = [];
const maxBatch = 32;
let batch = 2;

/** Linux would block a program that opened `/dev/stdin` on a named pipe whose writer had finished. */
async function borrowPipes(count: number): Promise<{ paths: string[]; release(): void }> {
  const taken = spare.splice(0, count);
  if (taken.length < count) {
    batch = Math.min(2 * batch, maxBatch);
    const made = await makePipes(Math.max(batch, count));
    taken.push(...made.splice(0, count - taken.length));
    spare.push(...made);
  }
  return { paths: taken.map((descriptor) => `/proc/self/fd/${descriptor}`), release: () => taken.forEach(closeSync) };
}

async function makePipes(count: number): Promise<number[]> {
  const { output, release } = startWaiter(`${holdPipe}; :${" | hold".repeat(count)}`, []);
  const descriptors: number[] = [];
  try {
    for await (const pid of createInterface(output.ref()))
      if (descriptors.push(openSync(`/proc/${pid}/fd/5`, O_RDONLY | O_NONBLOCK)) === count) break;
    return descriptors;
  } finally {
    output.destroy();
    release();
  }
}

async function namePipes(count: number): Promise<{ paths: string[]; release(): void }> {
  const directory = mkdtempSync(`${tmpdir()}/nacre-`);
  const paths = Array.from({ length: count }, (_, index) => `${directory}/${index}`);
  const { fault } = await runHelper("mkfifo", paths);
  return { paths: fault ? [] : paths, release: () => rmSync(directory, { recursive: true }) };
}
