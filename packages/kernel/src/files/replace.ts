import { FileStream } from "../streams/file-stream.ts";
import type { Writer } from "../streams/stream.ts";
import type { Task } from "../tasks/task.ts";
import { type Caller, Owner } from "./caller.ts";
import { attempt, SystemError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { joinPath, parentOf } from "./paths.ts";
import { statIfReachable } from "./reachable.ts";
import { requireWritableParent, resolve } from "./resolve.ts";

/** Writes a draft beside the file and renames it. The draft is the kernel's, so no rule need allow its name. */
export function* replaceFile(
  caller: Caller,
  name: string,
  mode: number,
  fill: (writer: Writer) => Task<void>,
): Task<void> {
  const { kernel, budget } = caller;
  const { fileSystem } = kernel;
  const { path, stat, system, stream } = yield* resolve(caller, name, false);
  if (system || stream) throw new SystemError("EACCES");
  if (stat?.type === "directory") throw new SystemError("EISDIR");
  yield* requireWritableParent(caller, path);
  yield* caller.authorize({ kind: "file", access: "write", operation: stat ? "open" : "create", path });

  const directory = parentOf(path);
  const draft = joinPath(directory, `.draft-${Math.random().toString(36).slice(2)}`);
  kernel.reserve(budget, 0, 1);
  yield* fileSystem.create(draft, { type: "file", mode: 0o600, isDraft: true });
  try {
    const reserve = (bytes: number): void => kernel.reserve(budget, bytes, 0);
    const handle = yield* fileSystem.open(draft, "replace");
    const writer = new FileStream(handle, { path: draft, readable: false, writable: true, append: false, reserve });
    try {
      yield* fill(writer);
    } finally {
      yield* writer.close();
    }
    // Other processes run while the draft is written, and may move it or put a link in its way.
    const isSettled = kernel.knownDirectories.has(directory);
    const found = yield* isSettled ? fileSystem.stat(draft) : statIfReachable(fileSystem, draft);
    if (found?.type !== "file") throw new SystemError("ENOENT");
    yield* fileSystem.setAttributes(draft, { mode });
    yield* fileSystem.rename(draft, path);
  } catch (error) {
    // A process that has been killed cannot wait for a filesystem, so the kernel tries again for it.
    if (!(caller instanceof Owner) && caller.lifetime.killed) kernel.finish(discard(fileSystem, draft));
    yield* discard(fileSystem, draft);
    throw error;
  }
}

function* discard(fileSystem: FileSystem, draft: string): Task<void> {
  const found = yield* attempt(statIfReachable(fileSystem, draft));
  if (!(found instanceof SystemError) && found?.type === "file") yield* attempt(fileSystem.remove(draft));
}
