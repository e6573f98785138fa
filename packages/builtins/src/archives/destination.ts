import { attempt, isWithin, joinPath, type Process, type Stat, SystemError, type Task, type Writer } from "@x/kernel";

export interface Stamp {
  /** Exact: the umask has been applied. */
  readonly mode: number;
  readonly mtime: number | undefined;
}

const leadsOutside = (): SystemError => new SystemError("EXDEV", "The path leads outside the target directory");

/** A directory that is being extracted into. Nothing is written outside it, whatever names and links an archive has. */
export class Destination {
  readonly #process: Process;
  readonly #root: string;
  /** Directories get their modes and times last, since filling them needs the one and changes the other. */
  readonly #directories = new Map<string, Stamp>();
  /** Where the last member went, as the next mostly does. Whatever is removed or is not a plain file may change that. */
  #lastParent: { readonly name: string; readonly path: string } | undefined;

  /** `root` is absolute and free of links. */
  constructor(process: Process, root: string) {
    this.#process = process;
    this.#root = root;
  }

  /** The path for a member. Its last name may be a link, which no caller follows. */
  *#locate(name: string): Task<string> {
    const parts = name.split("/").filter((part) => part !== "" && part !== ".");
    if (parts.includes("..")) throw leadsOutside();
    const last = parts.pop();
    const parent = parts.join("/");
    if (this.#lastParent?.name !== parent) this.#lastParent = { name: parent, path: yield* this.#resolve(parts) };
    return last === undefined ? this.#root : joinPath(this.#lastParent.path, last);
  }

  *#resolve(parts: readonly string[]): Task<string> {
    let path = this.#root;
    for (const part of parts) {
      path = joinPath(path, part);
      if ((yield* this.#process.files.probe(path, false))?.type !== "symlink") continue;
      path = yield* this.#process.files.realPath(path);
      if (!isWithin(path, this.#root)) throw leadsOutside();
    }
    return path;
  }

  /** What is there already. */
  *probe(name: string): Task<Stat | undefined> {
    const path = yield* attempt(this.#locate(name));
    return path instanceof SystemError ? undefined : yield* this.#process.files.probe(path, false);
  }

  /** Makes room for a new entry, and returns its path. */
  *#clear(name: string, isForFile = false): Task<string> {
    const { files } = this.#process;
    const path = yield* this.#locate(name);
    if (path === this.#root) throw new SystemError("EISDIR");
    const existing = yield* files.probe(path, false);
    if (existing || !isForFile) this.#lastParent = undefined;
    if (!existing) yield* files.makeParents(path);
    else if (existing.type === "directory") yield* files.removeDirectory(path);
    else if (existing.type !== "file" || !isForFile) yield* files.unlink(path);
    return path;
  }

  /** A file that is there stays until its successor is whole. */
  *file(name: string, { mode, mtime }: Stamp, fill: (writer: Writer) => Task<void>): Task<void> {
    const { files } = this.#process;
    const path = yield* this.#clear(name, true);
    yield* files.replace(path, mode, fill);
    if (mtime !== undefined) yield* files.setAttributes(path, { mtime }, false);
  }

  *directory(name: string, stamp: Stamp): Task<void> {
    if ((yield* this.probe(name))?.type !== "directory")
      yield* this.#process.files.makeDirectory(yield* this.#clear(name));
    this.#process.hold(2 * name.length);
    this.#directories.set(name, stamp);
  }

  *symlink(name: string, target: string, mtime?: number): Task<void> {
    const { files } = this.#process;
    const path = yield* this.#clear(name);
    yield* files.symlink(target, path);
    if (mtime !== undefined) yield* files.setAttributes(path, { mtime }, false);
  }

  *link(name: string, existing: string): Task<void> {
    const source = yield* this.#locate(existing);
    yield* this.#process.files.lstat(source);
    if (source !== (yield* this.#locate(name))) yield* this.#process.files.link(source, yield* this.#clear(name));
  }

  *fifo(name: string, { mode }: Stamp): Task<void> {
    yield* this.#process.files.makeFifo(yield* this.#clear(name), mode);
  }

  *finish(): Task<void> {
    const { files } = this.#process;
    for (const [name, { mode, mtime }] of [...this.#directories].reverse()) {
      if ((yield* this.probe(name))?.type !== "directory") continue;
      const error = yield* attempt(files.setAttributes(yield* this.#locate(name), { mode, mtime }, false));
      // A directory that was there before may belong to the system, as /tmp does.
      if (error instanceof SystemError && error.code !== "EPERM") throw error;
    }
  }
}
