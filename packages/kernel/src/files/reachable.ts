import type { Task } from "../tasks/task.ts";
import type { FileSystem, Stat } from "./file-system.ts";

/** A filesystem may be asked only about a path whose parent is a directory. */
export function* statIfReachable(fileSystem: FileSystem, path: string): Task<Stat | undefined> {
  for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) {
    if ((yield* fileSystem.stat(path.slice(0, end)))?.type !== "directory") return undefined;
  }
  return yield* fileSystem.stat(path);
}
