import type { Files, Task } from "@x/kernel";
import { toText } from "../output/capture.ts";
import type { CommandFiles } from "./context.ts";
import { copyOf } from "./streams.ts";

/** Runs a task. If that fails, the promise is rejected with an `Error` that names the path. */
type Drive = <T>(path: string, task: Task<T>) => Promise<T>;

/** The kernel's calls on files, for code that is written with promises. */
export function withPromises(files: Files, drive: Drive): CommandFiles {
  return {
    readFile: async (path) => toText(await drive(path, files.readFile(path))),
    readBytes: async (path) => new Uint8Array(await drive(path, files.readFile(path))),
    writeFile: (path, content) => drive(path, files.writeFile(path, copyOf(content))),
    appendFile: (path, content) => drive(path, files.writeFile(path, copyOf(content), "append")),
    exists: async (path) => (await drive(path, files.typeOf(path))) !== undefined,
    stat: (path) => drive(path, files.stat(path)),
    list: (path) => drive(path, files.list(path)),
    makeDirectory: (path, options) =>
      drive(path, options?.recursive ? files.makeDirectories(path) : files.makeDirectory(path)),
    remove: (path) => drive(path, remove(files, path)),
    rename: (from, to) => drive(from, files.rename(from, to)),
  };
}

function* remove(files: Files, path: string): Task<void> {
  yield* (yield* files.typeOf(path, false)) === "directory" ? files.removeDirectory(path) : files.unlink(path);
}
