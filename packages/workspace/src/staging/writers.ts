import { innerPath, outerPath } from "@x/fs/internal";
import { type FileHandle, isWithin } from "@x/kernel";

/** The files that are open for writing, under the names that they have now. */
export class Writers {
  readonly #paths = new Map<FileHandle, string>();

  get paths(): string[] {
    return [...this.#paths.values()];
  }

  add(handle: FileHandle, path: string): void {
    this.#paths.set(handle, path);
  }

  /** Gives the file's name, if it still has one. */
  take(handle: FileHandle): string | undefined {
    const path = this.#paths.get(handle);
    this.#paths.delete(handle);
    return path;
  }

  /** What lay at or under a path has lost its name. */
  forget(root: string): void {
    for (const [handle, path] of this.#paths) if (isWithin(path, root)) this.#paths.delete(handle);
  }

  move(from: string, to: string): void {
    this.forget(to);
    for (const [handle, path] of this.#paths)
      if (isWithin(path, from)) this.#paths.set(handle, outerPath(to, innerPath(from, path)));
  }
}
