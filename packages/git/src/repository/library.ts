import { awaited, type Process, SystemError, type Task } from "@x/kernel";
import type { PromiseFsClient } from "isomorphic-git";
import { fatal } from "../failure.ts";
import { isAbsence, makeDirectories } from "./storage.ts";

const load = () => import("../isomorphic-git.ts");

/** Runs isomorphic-git on a process's files, so that each of its effects passes the gate. */
export class Library {
  readonly #process: Process;
  /** The library takes most failures for a missing file, so a refusal or a limit is kept here and thrown afterwards. */
  #failure: unknown;

  constructor(process: Process) {
    this.#process = process;
  }

  /** Gives `undefined` if the library finds no such thing. */
  *call<T>(
    action: (library: Awaited<ReturnType<typeof load>>, fs: PromiseFsClient) => Promise<T>,
  ): Task<T | undefined> {
    const [outcome] = yield* awaited(Promise.allSettled([load().then((library) => action(library, this.#client()))]));
    if (this.#failure) throw this.#failure;
    if (outcome.status === "fulfilled") return outcome.value;
    if (outcome.reason?.code === "NotFoundError") return undefined;
    throw fatal(String(outcome.reason?.data?.message ?? outcome.reason?.message ?? outcome.reason));
  }

  #client(): PromiseFsClient {
    const { files } = this.#process;
    const bridge =
      <Argument, T>(operation: (path: string, argument: Argument) => Task<T>) =>
      async (path: string | undefined, argument: Argument): Promise<T | undefined> =>
        // The library calls `readFile` with no path to learn that it returns promises.
        path === undefined ? undefined : this.#run(path, operation(path, argument));
    const stat = bridge(function* (path) {
      const { type } = yield* files.stat(path);
      return { isFile: () => type === "file", isDirectory: () => type === "directory" };
    });
    const readFile = bridge((path) => files.readFile(path));
    const readdir = bridge(function* (path) {
      return (yield* files.list(path)).map(({ name }) => name);
    });
    // Half an object would pass for the whole of it ever after.
    const writeFile = bridge((path, data: Uint8Array) =>
      files.replace(path, 0o444, (writer) => writer.write(new Uint8Array(data))),
    );
    const mkdir = bridge((path) => makeDirectories(files, path));
    const unused = (): Promise<never> => Promise.reject(new Error("objects are only listed and written"));
    const rest = { rmdir: unused, unlink: unused, readlink: unused, symlink: unused };
    return { promises: { readFile, writeFile, readdir, mkdir, stat, lstat: stat, ...rest } };
  }

  async #run<T>(path: string, task: Task<T>): Promise<T> {
    try {
      return await this.#process.thread(task);
    } catch (error) {
      if (isAbsence(error)) throw Object.assign(new Error(`${path} is missing`), { code: "ENOENT" });
      this.#failure ??= error instanceof SystemError ? fatal(`unable to access '${path}': ${error.message}`) : error;
      throw new Error(`unable to access ${path}`);
    }
  }
}
