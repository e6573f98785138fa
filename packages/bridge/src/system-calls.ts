import {
  concatBytes,
  done,
  type Eventually,
  type OpenMode,
  type Process,
  Sink,
  type Stream,
  SystemError,
  signals,
  streamOf,
  type Task,
  toBytes,
} from "@x/kernel";
import type { CallArguments } from "./call-arguments.ts";

/** Gives bytes, a JSON value, or a `WithBytes`. It fails by throwing a `SystemError`. */
export type CallHandler = (args: CallArguments) => Eventually<unknown>;
export type CallTable = Readonly<Record<string, CallHandler>>;

/** A result that has both parts. */
export class WithBytes {
  readonly value: unknown;
  readonly bytes: Uint8Array;

  constructor(value: unknown, bytes: Uint8Array) {
    this.value = value;
    this.bytes = bytes;
  }
}

const openModes: readonly OpenMode[] = ["read", "write", "append", "update", "overwrite"];
const largestRead = 2 ** 22;
const anyInteger = Number.MIN_SAFE_INTEGER;

/** What every guest may ask. Each goes through the process, and so through the gate. */
export function systemCalls(process: Process): CallTable {
  return {
    ...pathCalls(process),
    ...streamCalls(process),
    run: (args) => runCommand(process, args),
    sleep: (args) => process.sleep(args.integer(0)),
  };
}

function pathCalls(process: Process): CallTable {
  const { files } = process;
  return {
    stat: (args) => files.stat(args.text(0)),
    lstat: (args) => files.lstat(args.text(0)),
    access: (args) => files.access(args.text(0), args.choice(1, ["read", "write", "execute"])),
    list: (args) => files.list(args.text(0)),
    realPath: (args) => files.realPath(args.text(0)),
    readLink: (args) => files.readLink(args.text(0)),
    readFile: (args) => files.readFile(args.text(0)),
    makeDirectory: (args) => files.makeDirectory(args.text(0), args.integer(1) & 0o7777),
    removeDirectory: (args) => files.removeDirectory(args.text(0)),
    unlink: (args) => files.unlink(args.text(0)),
    rename: (args) => files.rename(args.text(0), args.text(1)),
    symlink: (args) => files.symlink(args.text(0), args.text(1)),
    link: (args) => files.link(args.text(0), args.text(1)),
    setMode: (args) => files.setAttributes(args.text(0), { mode: args.integer(1) & 0o7777 }),
    setTimes: (args) =>
      files.setAttributes(args.text(0), { atime: args.integer(1, anyInteger), mtime: args.integer(2, anyInteger) }),
    *changeDirectory(args) {
      yield* files.changeDirectory(args.text(0));
      return process.cwd;
    },
  };
}

function streamCalls(process: Process): CallTable {
  const opened = new Map<number, Stream>();
  const streamAt = (args: CallArguments): Stream =>
    opened.get(args.integer(0)) ?? process.descriptors.require(args.integer(0));
  return {
    *open(args) {
      const options = { mode: args.has(2) ? args.integer(2) & 0o7777 : 0o666, exclusive: args.flag(3) };
      const stream = yield* process.files.open(args.text(0), args.choice(1, openModes), options);
      let descriptor = 3;
      while (opened.has(descriptor) || process.descriptors.get(descriptor)) descriptor++;
      opened.set(descriptor, stream);
      return descriptor;
    },
    close(args) {
      const stream = streamAt(args);
      return opened.delete(args.integer(0)) ? stream.close() : process.descriptors.set(args.integer(0), undefined);
    },
    read: (args) => streamAt(args).read(Math.min(args.integer(1, 1), largestRead)),
    write: (args) => (args.bytes.length > 0 ? streamAt(args).write(args.bytes) : done),
    *readAt(args) {
      yield* streamAt(args).seek(args.integer(1));
      const chunks: Uint8Array[] = [];
      for (let wanted = Math.min(args.integer(2), largestRead); wanted > 0; ) {
        const chunk = yield* streamAt(args).read(wanted);
        if (!chunk) break;
        chunks.push(chunk);
        wanted -= chunk.length;
      }
      return concatBytes(chunks);
    },
    *writeAt(args) {
      yield* streamAt(args).seek(args.integer(1));
      yield* streamAt(args).write(args.bytes);
    },
    seek: (args) => streamAt(args).seek(args.integer(1, anyInteger), args.choice(2, ["start", "current", "end"])),
    truncate: (args) => streamAt(args).truncate(args.integer(1)),
    statOpen: (args) => streamAt(args).stat(),
  };
}

/**
 * `run(argv, cwd, env, inherited, timeoutMs, mergeErrors)`, with the command's input as bytes. `inherited` names the streams that
 * it shares with the guest; what it writes to the others comes back, stdout first.
 */
function* runCommand(process: Process, args: CallArguments): Task<WithBytes> {
  const argv = args.texts(0);
  if (argv.length === 0) throw new SystemError("EINVAL");
  const options = { cwd: args.text(1), env: new Map(args.pairs(2)) };
  const inherited = args.texts(3);
  const stdout: Uint8Array[] = [];
  const stderr: Uint8Array[] = [];
  let held = 0;
  const into = (chunks: Uint8Array[]): Stream =>
    new Sink((data) => {
      process.hold(data.length);
      held += data.length;
      process.budget.require("maxOutputBytes", held);
      chunks.push(toBytes(data));
      return done;
    });
  const descriptors = new Map<number, Stream>();
  if (!inherited.includes("stdin")) descriptors.set(0, streamOf(args.bytes));
  if (!inherited.includes("stdout")) descriptors.set(1, into(stdout));
  if (args.flag(5)) descriptors.set(2, (descriptors.get(1) ?? process.descriptors.require(1)).retain());
  else if (!inherited.includes("stderr")) descriptors.set(2, into(stderr));
  try {
    const child = yield* process.spawn(argv, { ...options, descriptors });
    const timedOut = args.has(4) && !(yield* endsWithin(process, child, args.integer(4)));
    if (timedOut) child.signalTree(signals.KILL);
    const status = yield* process.wait(child);
    const output = concatBytes(stdout);
    const result = { pid: child.pid, status, timedOut, stdoutSize: output.length };
    return new WithBytes(result, concatBytes([output, ...stderr]));
  } finally {
    process.hold(-held);
    for (const stream of descriptors.values()) yield* stream.close();
  }
}

/** `Process.within` interrupts the process's own task, and this may be running on one of its threads. */
function* endsWithin(process: Process, child: Process, ms: number): Task<boolean> {
  const watcher = process.fork(function* (self) {
    return (yield* self.within(ms, self.wait(child))) === undefined ? 1 : 0;
  });
  return (yield* process.wait(watcher)) === 0;
}
