import { HostError, type HostLine } from "@x/bridge/guest";
import { joinPath, nameOf, parentOf, type Stat } from "@x/kernel";
import type { ScratchFile } from "./scratch-file.ts";

/** What the files of one SQLite share. */
export class Storage {
  readonly host: HostLine;
  /** The rollback journals that are open, by path. They are in memory, except during a commit. */
  readonly journals = new Map<string, ScratchFile>();
  /** What is held outside SQLite's own memory. */
  heldBytes = 0;
  maxDatabaseBytes = Infinity;
  readonly #cwd: string;
  readonly #memory: WebAssembly.Memory;
  #failure: string | undefined;

  constructor(host: HostLine, cwd: string, memory: WebAssembly.Memory) {
    this.host = host;
    this.#cwd = cwd;
    this.#memory = memory;
  }

  /** Pays for memory, a mebibyte at a time, or gives it back. */
  hold(bytes: number): void {
    this.heldBytes += bytes;
    this.host.useMemory(this.#memory.buffer.byteLength + Math.floor(this.heldBytes / 2 ** 20) * 2 ** 20);
  }

  /** Runs a step for SQLite, which takes only a code. The cause is kept for the message. */
  attempt(failureCode: number, step: () => number | undefined): number {
    try {
      return step() ?? 0;
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      this.#failure ??= error.message;
      return failureCode;
    }
  }

  takeFailure(): string | undefined {
    const failure = this.#failure;
    this.#failure = undefined;
    return failure;
  }

  /** The real path of a file that need not exist, in a directory that must. */
  locate(name: string): string {
    if (this.sizeOf(name) !== undefined) return this.host.call("realPath", name);
    const directory = parentOf(name.startsWith("/") ? name : joinPath(this.#cwd, name));
    this.host.call("stat", directory);
    return joinPath(this.host.call("realPath", directory), nameOf(name));
  }

  sizeOf(path: string): number | undefined {
    try {
      return this.host.call<Stat>("stat", path).size;
    } catch (error) {
      if (error instanceof HostError && error.code === "ENOENT") return undefined;
      throw error;
    }
  }

  writeWhole(path: string, bytes: Uint8Array): void {
    const descriptor = this.host.call("open", path, "write");
    try {
      this.host.request("write", [descriptor], bytes);
    } finally {
      this.host.call("close", descriptor);
    }
  }

  remove(path: string): void {
    if (this.sizeOf(path) !== undefined) this.host.call("unlink", path);
  }
}
