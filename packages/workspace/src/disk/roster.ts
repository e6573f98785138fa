import type { Worker } from "node:worker_threads";
import { ifPossible } from "@x/host-node/internal";
import type { Stat } from "@x/kernel";

/** The cells at the start of a roster's shared memory. A verdict for each slot follows them. */
const cells = { look: 0, cursor: 1, isBusy: 2, verdicts: 16 };
/** The thread leaves so many slots after the cursor to the search, which would reach them first, and goes only so far. */
const [lead, reach] = [16, 4096];
/** A search that has had to compare so many files by itself calls for the thread. */
const patience = 32;

/** It is text, so that no bundler can leave it behind. A verdict is the number of the look, negative for a change. */
const program = `
const { lstatSync } = require("node:fs");
let paths, stats, shared;

function isUnchanged(slot) {
  try {
    const { ino, size, mtimeMs, ctimeMs } = lstatSync(paths[slot]);
    const at = 4 * slot;
    return ino === stats[at] && size === stats[at + 1] && mtimeMs === stats[at + 2] && ctimeMs === stats[at + 3];
  } catch {
    return false;
  }
}

function checkSome() {
  const look = Atomics.load(shared, ${cells.look});
  const first = Atomics.load(shared, ${cells.cursor}) + ${lead};
  const end = Math.min(first + ${reach}, paths.length);
  let count = 0;
  for (let slot = first; slot < end && count < ${lead}; slot++) {
    if (Math.abs(shared[${cells.verdicts} + slot]) === look) continue;
    Atomics.store(shared, ${cells.verdicts} + slot, isUnchanged(slot) ? look : -look);
    count++;
  }
  return count > 0;
}

require("node:worker_threads").parentPort.on("message", (roster) => {
  if (roster) [paths, stats, shared] = [roster.paths.split("\\0"), roster.stats, roster.shared];
  while (checkSome());
  Atomics.store(shared, ${cells.isBusy}, 0);
});`;

/** The process's one thread, `null` if it may have none, and the roster that the thread was last given. */
let thread: Worker | null | undefined;
let given: Int32Array | undefined;

function startThread(): Worker {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(program, { eval: true, env: {}, execArgv: [] }).on("error", () => (thread = null));
  worker.unref();
  return worker;
}

/**
 * Paths of the host and their `stat`s, which a second thread compares with the disk just ahead of a search. The search
 * never waits for it, and compares by itself whatever the thread has not confirmed.
 */
export class Roster {
  readonly length: number;
  readonly #paths: string;
  readonly #stats: Float64Array;
  readonly #shared: Int32Array;
  #look = 0;
  #misses = 0;

  constructor(files: readonly { readonly path: string; readonly stat: Stat }[]) {
    this.length = files.length;
    this.#paths = files.map(({ path }) => path).join("\0");
    this.#stats = new Float64Array(4 * files.length);
    for (const [slot, { stat }] of files.entries())
      this.#stats.set([stat.inode, stat.size, stat.mtime, stat.ctime], 4 * slot);
    this.#shared = new Int32Array(new SharedArrayBuffer(4 * (cells.verdicts + files.length)));
  }

  beginLook(look: number): void {
    this.#look = look;
    this.#misses = 0;
    Atomics.store(this.#shared, cells.look, look);
  }

  /** Whether the thread has found this file unchanged since the look began. */
  confirms(slot: number): boolean {
    const shared = this.#shared;
    shared[cells.cursor] = slot;
    if (shared[cells.verdicts + slot] === this.#look) return true;
    if (++this.#misses % patience === 0 && Atomics.exchange(shared, cells.isBusy, 1) === 0) this.#callThread();
    return false;
  }

  #callThread(): void {
    const [paths, stats, shared] = [this.#paths, this.#stats, this.#shared];
    if (thread === undefined) thread = ifPossible(startThread) ?? null;
    thread?.postMessage(given === shared ? undefined : { paths, stats, shared });
    given = shared;
  }
}
