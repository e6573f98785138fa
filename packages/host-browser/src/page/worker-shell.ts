import type { Checkpoint, ContentStore, ExecResult, SnapshotOptions } from "@x/shell";
import { Channel } from "../channel/channel.ts";
import type { WireShell } from "../protocol.ts";
import type { WorkerShell, WorkerShellOptions } from "../types.ts";
import { checkReconfiguration, toWireOptions, toWireRunOptions } from "./options.ts";

/** Makes a shell in a new worker whose script calls `serveShell`. The shell owns the worker, and ends it on failure. */
export async function createWorkerShell(worker: Worker, options: WorkerShellOptions = {}): Promise<WorkerShell> {
  const channel = new Channel(worker);
  const end = (reason: string): void => {
    channel.close(new Error(reason));
    worker.terminate();
  };
  const onError = ({ message }: ErrorEvent): void =>
    end(`the worker did not start: ${message ?? "its script could not be loaded"}`);
  const disposed = "this shell was disposed; make a new one with createWorkerShell";
  worker.addEventListener("error", onError);
  try {
    const shell = fromWire((await channel.enter(toWireOptions(options))) as WireShell);
    let disposing: Promise<void> | undefined;
    return { ...shell, dispose: () => (disposing ??= shell.dispose().finally(() => end(disposed))) };
  } catch (error) {
    end(disposed);
    throw error;
  } finally {
    worker.removeEventListener("error", onError);
  }
}

function fromWire(wire: WireShell): WorkerShell {
  const rollBacks = new WeakMap<Checkpoint, () => Promise<void>>();
  return {
    ...wire,
    run: async (script, options) => hideBytes(await wire.run(script, toWireRunOptions(options))),
    plan: async (script, options) => hideBytes(await wire.plan(script, toWireRunOptions(options))),
    fork: async () => fromWire(await wire.fork()),
    snapshot: (options) => wire.snapshot(bindContents(options)),
    restore: (snapshot, options) => wire.restore(snapshot, bindContents(options)),
    reconfigure: async (options) => wire.reconfigure(checkReconfiguration(options)),
    async withFiles(work, options) {
      // What the work gives stays on this side, where it need not be fit to clone.
      let outcome!: ReturnType<typeof work>;
      await wire.withFiles(async (files, exec) => {
        outcome = work(files, async (argv, how) => hideBytes(await exec(argv, how)));
        await outcome;
      }, options);
      return outcome;
    },
    async checkpoint() {
      const checkpoint: Checkpoint = { [Symbol.toStringTag]: "Checkpoint" };
      rollBacks.set(checkpoint, await wire.checkpoint());
      return checkpoint;
    },
    async rollBack(checkpoint) {
      const rollBack = rollBacks.get(checkpoint);
      if (!rollBack) throw new Error("rollBack: this is not a checkpoint that this shell has taken");
      await rollBack();
    },
  };
}

/** As in any result, the bytes are left out of JSON. */
function hideBytes<T extends ExecResult>(outcome: T): T {
  return Object.defineProperties(outcome, { stdoutBytes: { enumerable: false }, stderrBytes: { enumerable: false } });
}

/** A store may be an instance of a class, whose methods would not cross. */
function bindContents(options: SnapshotOptions | undefined): SnapshotOptions | undefined {
  const store = options?.contents;
  if (!store) return options;
  const contents: ContentStore = {
    missing: async (hashes) => [...(await store.missing(hashes))],
    put: async (hash, bytes) => void (await store.put(hash, bytes)),
    get: (hash) => store.get(hash),
  };
  return { ...options, contents };
}
