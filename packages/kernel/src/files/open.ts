import { SpecialStream } from "../streams/devices.ts";
import { FileStream } from "../streams/file-stream.ts";
import { openNamedPipe, streamOf } from "../streams/pipe.ts";
import type { Stream } from "../streams/stream.ts";
import { done, type Task } from "../tasks/task.ts";
import { type Caller, Owner } from "./caller.ts";
import { SystemError } from "./errors.ts";
import type { Listed } from "./list.ts";
import { joinPath, nameOf } from "./paths.ts";
import { type Location, locate, may, requireWritableParent, resolve } from "./resolve.ts";

/** `write` truncates; `update` reads and writes in place; `overwrite` writes in place. All but `read` create. */
export type OpenMode = "read" | "write" | "append" | "update" | "overwrite";

export interface OpenOptions {
  /** Permission bits for a new file, before the umask. */
  readonly mode?: number;
  /** Fail with `EEXIST` if the name is taken, even by a link. */
  readonly exclusive?: boolean;
  /**
   * For reading: the listing in which the last name was seen as a regular file. That can be much cheaper, but the bytes
   * are good only until the stream is closed.
   */
  readonly listedIn?: Listed | undefined;
}

export function openPath(caller: Caller, path: string, how: OpenMode, options: OpenOptions): Task<Stream> {
  const { listedIn } = options;
  return how === "read" && listedIn?.survey.open
    ? openListed(caller, listedIn, nameOf(path))
    : lookUpAndOpen(caller, path, how, options);
}

function* openListed(caller: Caller, { path: directory, survey }: Listed, name: string): Task<Stream> {
  const path = joinPath(directory, name);
  const reading = caller.authorize({ kind: "file", access: "read", operation: "open", path });
  if (reading !== done) yield* reading;
  const handle = yield* survey.open!(name);
  if (may(caller, yield* handle.stat(), "read"))
    return new FileStream(handle, { path, readable: true, writable: false, append: false, reserve: neverGrows });
  yield* handle.close();
  throw new SystemError("EACCES");
}

function neverGrows(): void {}

function* lookUpAndOpen(caller: Caller, path: string, how: OpenMode, options: OpenOptions): Task<Stream> {
  const location = yield* resolve(caller, path, !options.exclusive, how === "read" ? "reading" : how === "write");
  const { stat, stream, system } = location;
  const readable = how === "read" || how === "update";
  const writable = how !== "read";
  if (!stat) {
    if (!writable) throw new SystemError("ENOENT");
    if (location.path.startsWith("/dev/fd/") && !(caller instanceof Owner)) throw new SystemError("ENOENT");
    if (path.endsWith("/")) throw new SystemError("EISDIR");
    return yield* openFile(caller, location, how, options);
  }
  if (options.exclusive) throw new SystemError("EEXIST");
  if (stream) return yield* reopen(caller, stream, how);
  if (stat.type === "directory" && writable) throw new SystemError("EISDIR");
  if ((readable && !may(caller, stat, "read")) || (writable && !may(caller, stat, "write")))
    throw new SystemError("EACCES");
  // The other end of a named pipe would be a process of some other kernel.
  if (stat.type === "fifo" && caller instanceof Owner) throw new SystemError("EINVAL");
  if (stat.type === "device" && !system) throw new SystemError("ENXIO");
  if (stat.type === "device" || stat.type === "directory") {
    return new SpecialStream(location.path, stat, readable, writable);
  }
  return yield* openFile(caller, location, how, options);
}

/** As on Linux, `/dev/fd/N` opens a regular file anew, with an offset of its own, and shares anything else. */
function* reopen(caller: Caller, stream: Stream, how: OpenMode): Task<Stream> {
  const { path } = stream;
  if (path === undefined) return stream.retain();
  const now = (yield* locate(caller, path)).stat;
  const same = now?.inode === (yield* stream.stat()).inode;
  return same ? yield* openPath(caller, path, how, {}) : stream.retain();
}

function* openFile(caller: Caller, location: Location, how: OpenMode, { mode = 0o666 }: OpenOptions): Task<Stream> {
  const { path, stat, system } = location;
  const { kernel } = caller;
  const readable = how === "read" || how === "update";
  const writable = how !== "read";
  if (!stat) yield* requireWritableParent(caller, path);
  const reading = readable ? caller.authorize({ kind: "file", access: "read", operation: "open", path }) : done;
  if (reading !== done) yield* reading;
  const operation = stat ? "open" : "create";
  const writing = writable ? caller.authorize({ kind: "file", access: "write", operation, path }) : done;
  if (writing !== done) yield* writing;

  if (system?.content && !(caller instanceof Owner)) return streamOf(system.content(caller));
  if (stat?.type === "fifo") return yield* openNamedPipe(kernel.namedPipe(stat), readable, writable);
  if (!stat) {
    kernel.reserve(caller.budget, 0, 1);
    yield* kernel.fileSystem.create(path, { type: "file", mode: mode & ~caller.umask });
  }
  const handle = yield* kernel.fileSystem.open(path, how === "write" ? "replace" : writable ? "write" : "read");
  if (stat && how === "write") yield* handle.truncate(0);
  // A descriptor can outlast the run that opened it, so the budget is that of whichever run is going on.
  const reserve = (bytes: number): void =>
    kernel.reserve(caller instanceof Owner ? caller.budget : kernel.payer(caller), bytes, 0);
  return new FileStream(handle, { path, readable, writable, append: how === "append", reserve });
}
